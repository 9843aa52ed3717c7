<script lang="ts">
  import { Download, Printer, Tags } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { download } from '../receipt/download';
  import { attempt, say } from '../shell/toast.svelte';
  import LabelSource from './LabelSource.svelte';

  /** How many labels each holds. */
  const SHEETS = { a4_21: 21, a4_24: 24, a4_65: 65, letter_30: 30, single_50x30: 1 };
  const SHEET_NAMES = Object.keys(SHEETS) as (keyof typeof SHEETS)[];
  const LAST_SHEET = 'sello-label-sheet';
  const PREVIEWED = 12;

  let { delivery }: { delivery?: string } = $props();
  let form: HTMLFormElement;
  let source = $state.raw<Schemas['LabelChoice']>();
  let kind = $state<Schemas['LabelKind']>('shelf');
  let copies = $state('');
  let used = $state('');
  let sheet = $state(SHEET_NAMES.find((name) => name === localStorage.getItem(LAST_SHEET)) ?? 'a4_24');
  let busy = $state(false);

  const choice = $derived({
    goods_receipt_id: source?.goods_receipt_id ?? undefined,
    priced_since: source?.priced_since ?? undefined,
    category: source?.category ?? undefined,
    product_ids: source?.product_ids ?? undefined,
    kind,
    copies: Number(copies) || undefined,
  });
  const labels = remote(
    async () => (source ? ask(api.GET('/v1/labels', { params: { query: choice } })) : null),
    onCatalogueChange,
  );
  const isReady = $derived(!busy && !labels.error && Boolean(labels.value?.labels));

  async function make(action: () => Promise<unknown>) {
    if (!form.checkValidity()) return;
    busy = true;
    await action();
    busy = false;
  }

  function savePdf() {
    localStorage.setItem(LAST_SHEET, sheet);
    const query = { ...choice, sheet, used: SHEETS[sheet] > 1 ? Number(used) : 0 };
    return download(`${t('labels-file-name')}.pdf`, () =>
      ask(api.GET('/v1/labels/pdf', { params: { query }, parseAs: 'blob' })),
    );
  }

  const print = () =>
    attempt(async () =>
      say(t('labels-queued', { count: (await ask(api.POST('/v1/labels/print', { body: choice }))).labels })),
    );
</script>

<div class="halves">
  <form class="card stack" novalidate bind:this={form} onsubmit={(event) => event.preventDefault()}>
    <LabelSource {delivery} onchoose={(chosen) => (source = chosen)} />
    <Choice
      legend={t('labels-kind')}
      options={['shelf', 'product']}
      label={(option) => t(`labels-kind-${option}`)}
      hint={(option) => t(`labels-kind-${option}-hint`)}
      bind:value={kind}
    />
    <label class="field">
      <span>{t('labels-sheet')}</span>
      <select bind:value={sheet}>
        {#each SHEET_NAMES as name (name)}<option value={name}>{t(`labels-sheet-${name}`)}</option>{/each}
      </select>
    </label>
    <div class="fields">
      <NumberField
        label={t('labels-copies')}
        kind="whole"
        bounds={{ least: 1, most: 500 }}
        placeholder={source?.goods_receipt_id && kind === 'product' ? t('labels-as-delivered') : '1'}
        bind:value={copies}
      />
      {#if SHEETS[sheet] > 1}
        <NumberField
          label={t('labels-used')}
          kind="whole"
          bounds={{ most: SHEETS[sheet] - 1 }}
          placeholder="0"
          bind:value={used}
        />
      {/if}
    </div>
  </form>
  <section class="card stack" aria-label={t('labels-preview')}>
    <div class="row wrap">
      <h2 class="grow" role="status">{t('labels-count', { count: labels.error ? 0 : (labels.value?.labels ?? 0) })}</h2>
      <button class="button" disabled={!isReady} onclick={() => make(print)}>
        <Printer size={18} />{t('labels-print')}
      </button>
      <button class="button primary" disabled={!isReady} onclick={() => make(savePdf)}>
        <Download size={18} />{t('reports-save', { format: 'PDF' })}
      </button>
    </div>
    <Loaded from={labels}>
      {#snippet children(found)}
        {#if found?.labels}
          <ul>
            {#each found.data.slice(0, PREVIEWED) as label, at (at)}
              <li>
                <p class="small">{label.name}</p>
                <b class="figure">{label.price}</b>
                <p class="muted small">{[label.unit_price, label.code].filter(Boolean).join(' · ')}</p>
              </li>
            {/each}
          </ul>
          {#if found.products > PREVIEWED}<p class="muted">
              {t('import-more', { count: found.products - PREVIEWED })}
            </p>{/if}
        {:else}
          <Empty icon={Tags} title={t('labels-nothing')} hint={t('labels-nothing-hint')} />
        {/if}
      {/snippet}
    </Loaded>
  </section>
</div>

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(360px, 100%), 1fr));
    gap: 14px;
  }
  h2 {
    min-width: 110px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
    gap: 8px;
  }
  li {
    padding: 8px 12px;
    border: 1px solid var(--edge);
    border-radius: 6px;
  }
  li b {
    font-size: 22px;
  }
</style>
