<script lang="ts" module>
  /** Where the list was when one of its sales was opened. */
  let leftAt: { search: string; filter: Filter; offset: number } | undefined;
  addEventListener('hashchange', () => {
    if (route.screen !== 'sales') leftAt = undefined;
  });
</script>

<script lang="ts">
  import { ReceiptText, SearchX } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { isOffice } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import ReturnElsewhere from '../chain/ReturnElsewhere.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import { onScan } from '../input/scanner';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { takeScan } from '../sell/entry';
  import { go, route } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import Filters, { type Filter } from './Filters.svelte';
  import StatusBadge from './StatusBadge.svelte';

  let search = $state(leftAt?.search ?? '');
  let filter = $state<Filter>(leftAt?.filter ?? {});
  const query = $derived.by(() => {
    // Choosing the dates one part at a time can put them the wrong way round.
    const [from, to] = [filter.from, filter.to].toSorted();
    return { ...filter, from, to, search };
  });
  // Another filter starts again at the first page.
  let offset = $derived(query && 0);
  offset = leftAt?.offset ?? 0;
  const sales = remote(() => ask(api.GET('/v1/transactions', { params: { query: { ...query, offset } } })));

  const prompt = $derived(t(isOffice ? 'office-find-sale' : 'sales-find'));

  // A receipt is looked up, and a product is the next customer's.
  onScan((code) => {
    if (isOffice || !/^\d+$/.test(code)) return void (search = code);
    go('sell');
    takeScan(code);
  });
</script>

<div class="page stack">
  <div class="row">
    <h1 class="grow">{t('nav-sales')}</h1>
    {#if shop.chainName}<ReturnElsewhere {search} />{/if}
    <div class="find">
      <input
        type="search"
        bind:value={search}
        maxlength="1000"
        placeholder={prompt}
        aria-label={prompt}
        {@attach (field) => field.focus()}
      />
    </div>
  </div>
  <Filters bind:filter />
  <Loaded from={sales}>
    {#snippet children(list)}
      <div class="card flush rows">
        {#each list.data as sale (sale.id)}
          <a href="#/sales/{sale.id}" onclick={() => (leftAt = { search, filter, offset })}>
            <b class="figure">{sale.document.number}</b>
            <time class="muted">{dateTime(sale.sold_at)}</time>
            <span class="items muted">
              {#if isOffice}<b>{sale.kept_by}</b> ·{/if}
              {sale.refund_of ? `${t('refund-action')}: ` : ''}{sale.items.map((item) => item.description).join(', ')}
            </span>
            <span class="badges"><StatusBadge {sale} /></span>
            <b class="figure amount">{money(sale.total)}</b>
          </a>
        {:else}
          {#if Object.values(query).some(Boolean)}
            <Empty icon={SearchX} title={t('sales-no-match')} hint={t('sales-no-match-hint')} />
          {:else}
            <Empty icon={ReceiptText} title={t('sales-none')} hint={t('sales-none-hint')} />
          {/if}
        {/each}
      </div>
      <Pager {list} bind:offset isOpenEnded={!isOffice && search.trim() !== ''} />
    {/snippet}
  </Loaded>
</div>

<style>
  .find {
    width: 320px;
  }
  /* The rows share their columns, since a date's width depends on the language. */
  .rows:has(a) {
    display: grid;
    grid-template-columns: max-content max-content minmax(0, 1fr) max-content max-content;
    column-gap: 22px;
  }
  a {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
    min-height: 54px;
    padding: 0 18px;
    color: inherit;
    text-decoration: none;
    outline-offset: -2px;
  }
  a + a {
    border-top: 1px solid var(--line);
  }
  a:hover {
    background: var(--ground);
  }
  .items {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .badges {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
  }
  .amount {
    text-align: right;
  }
  @media (max-width: 700px) {
    .find {
      width: 100%;
    }
    .rows:has(a) {
      display: block;
    }
    a {
      grid-template-columns: 1fr auto;
      gap: 2px 8px;
      padding: 10px 12px;
    }
    time {
      text-align: right;
    }
    .items {
      grid-column: 1 / -1;
    }
  }
</style>
