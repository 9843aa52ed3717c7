<script lang="ts">
  import { ScanBarcode } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import { dateTime } from '../../i18n/format';
  import Empty from '../../kit/Empty.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import Pager from '../../kit/Pager.svelte';
  import { amountOf } from '../amounts';
  import Recount from './Recount.svelte';
  import type { Tally } from './tally.svelte';

  const PAGE = 30;

  /** Without `tally`, the counts are only shown. The stock on record is not, so that nobody counts up to it. */
  let { id, tally }: { id: string; tally?: Tally } = $props();
  let search = $state('');
  let offset = $state(0);
  let recounting = $state.raw<Schemas['Count']>();

  const counts = remote(() =>
    ask(api.GET('/v1/stocktakes/{id}/counts', { params: { path: { id }, query: { search, offset, limit: PAGE } } })),
  );
</script>

<Loaded from={counts}>
  {#snippet children(list)}
    {#if search || list.total > PAGE}
      <input
        type="search"
        aria-label={t('stocktake-find')}
        placeholder={t('stocktake-find')}
        maxlength="200"
        bind:value={search}
        oninput={() => (offset = 0)}
      />
    {/if}
    <ul class="card flush divided" aria-label={t('stocktake-counts')}>
      {#each list.data as count (count.product.id)}
        <li class="opens">
          <button class="row" disabled={!tally} onclick={() => (recounting = count)}>
            <span class="grow">
              {count.product.name}<br />
              <span class="muted small">{count.product.sku} · {dateTime(count.counted_at)} · {count.counted_by}</span>
            </span>
            {#if count.is_overtaken}<span class="badge plain">{t('stocktake-overtaken')}</span>{/if}
            <b class="figure">{amountOf(count.product, count.counted)}</b>
          </button>
        </li>
      {:else}
        <li>
          {#if search}
            <p class="muted">{t('catalogue-empty-no_match')}</p>
          {:else}
            <Empty icon={ScanBarcode} title={t('stocktake-nothing')} hint={tally ? t('stocktake-nothing-hint') : ''} />
          {/if}
        </li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if recounting}<Recount
    {id}
    count={recounting}
    onchange={tally?.endRun}
    onclose={() => (recounting = undefined)}
  />{/if}

<style>
  button:disabled {
    opacity: 1;
  }
</style>
