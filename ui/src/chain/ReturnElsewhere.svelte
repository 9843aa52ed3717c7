<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import ShownCard from '../customers/ShownCard.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import TakeBack from './TakeBack.svelte';

  type Sale = Schemas['SaleElsewhere'];
  type Step = { at: 'finding'; found?: Sale[] } | { at: 'taking'; sale: Sale } | { at: 'credited'; code: string };

  /** What was looked for among the shop's own sales. */
  let { search }: { search: string } = $props();
  let step = $state.raw<Step>();
  let number = $state('');
  const onclose = () => (step = undefined);

  async function find() {
    const { data: found } = await ask(api.GET('/v1/office/sales', { params: { query: { number } } }));
    const [sale, another] = found;
    step = sale && !another ? { at: 'taking', sale } : { at: 'finding', found };
  }
</script>

<button class="button" onclick={() => ([step, number] = [{ at: 'finding' }, search])}>{t('elsewhere-action')}</button>

{#if step?.at === 'finding'}
  <Dialog title={t('elsewhere-title')} {onclose} wide>
    <Form submit={t('elsewhere-find')} onsubmit={find}>
      <label class="field">
        <span>{t('office-find-sale')}</span>
        <input data-scans="enter" bind:value={number} required maxlength="1000" autocomplete="off" />
      </label>
    </Form>
    {#if step.found}
      <ul class="card flush divided">
        {#each step.found as sale (sale.id)}
          <li class="opens">
            <button class="row" onclick={() => (step = { at: 'taking', sale })}>
              <b class="grow">{sale.shop.name}</b>
              <span class="muted">{dateTime(sale.sold_at)}</span>
              <b class="figure">{money(sale.total)}</b>
            </button>
          </li>
        {:else}
          <li class="muted">{t('elsewhere-none')}</li>
        {/each}
      </ul>
    {/if}
  </Dialog>
{:else if step?.at === 'taking'}
  <TakeBack sale={step.sale} oncredited={(code) => (step = { at: 'credited', code })} {onclose} />
{:else if step?.at === 'credited'}
  <ShownCard code={step.code} {onclose} />
{/if}
