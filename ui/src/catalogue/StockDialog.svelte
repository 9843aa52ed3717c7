<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, decimal } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { rulesOf } from '../kit/number-kinds';
  import NumberField from '../kit/NumberField.svelte';
  import Pager from '../kit/Pager.svelte';

  const KINDS = ['receipt', 'count', 'adjustment'] as const;

  let { product, onclose }: { product: Schemas['Product']; onclose: () => void } = $props();
  let stock = $derived(product.stock);
  let kind = $state<Schemas['MovementKind']>('receipt');
  let quantity = $state('');
  let note = $state('');
  let offset = $state(0);
  const numberKind = $derived(product.by_weight ? 'stockWeight' : 'stockUnits');
  const least = $derived(
    { receipt: product.by_weight ? 0.001 : 1, count: 0, adjustment: -rulesOf(numberKind).most }[kind],
  );

  /** Taking off more than is there is more likely a slip. */
  const usual = $derived(Number(quantity) < 0 ? Math.max(Number(stock), 1) : rulesOf(numberKind).usual);

  const history = remote(
    () =>
      ask(api.GET('/v1/products/{id}/stock', { params: { path: { id: product.id }, query: { offset, limit: 4 } } })),
    onCatalogueChange,
  );

  async function record() {
    const body = { kind, quantity, note };
    ({ stock } = await ask(api.POST('/v1/products/{id}/stock', { ...byId(product.id), body })));
    [quantity, note, offset] = ['', '', 0];
  }
</script>

<Dialog title={t('stock-title', { name: product.name })} {onclose} wide>
  <Form submit={t('stock-record')} onsubmit={record}>
    <div class="row" role="group" aria-label={t('stock-what-happened')}>
      {#each KINDS as option (option)}
        <button type="button" class="button grow" aria-pressed={kind === option} onclick={() => (kind = option)}>
          {t(`stock-kind-${option}`)}
        </button>
      {/each}
    </div>
    <div class="fields">
      <!-- A decimal keyboard has no minus. -->
      <NumberField
        label={t(`stock-quantity-${kind}`)}
        kind={numberKind}
        bounds={{ least, usual, replaces: kind === 'count' }}
        inputmode={kind === 'adjustment' ? 'text' : 'decimal'}
        required
        bind:value={quantity}
      />
      <label class="field"><span>{t('stock-note')}</span><input bind:value={note} maxlength="500" /></label>
    </div>
    {#snippet others()}
      <p class="grow row" role="status">
        <span class="muted">{t('stock-now')}</span> <b class="figure now">{decimal(stock)}</b>
      </p>
    {/snippet}
  </Form>
  <h3>{t('stock-history')}</h3>
  <Loaded from={history}>
    {#snippet children(list)}
      <ul class="card flush divided">
        {#each list.data as movement, at (at)}
          <li class="row">
            <div class="grow">
              <p><b>{t(`stock-kind-${movement.kind}`)}</b> {movement.note}</p>
              <p class="muted small">{dateTime(movement.at)} · {movement.made_by}</p>
            </div>
            <b class="figure">{Number(movement.change) > 0 ? '+' : ''}{decimal(movement.change)}</b>
          </li>
        {:else}
          <li class="muted">{t('stock-none')}</li>
        {/each}
      </ul>
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .now {
    font-size: 24px;
  }
  ul > li {
    padding-block: 8px;
  }
</style>
