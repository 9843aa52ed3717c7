<script lang="ts">
  import { ReceiptText, SearchX } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { onAnyChange } from '../shell/shop.svelte';
  import StatusBadge from './StatusBadge.svelte';

  let search = $state('');
  let offset = $state(0);
  const sales = remote(() => ask(api.GET('/v1/transactions', { params: { query: { search, offset } } })), onAnyChange);
</script>

<div class="page stack">
  <div class="row">
    <h1 class="grow">{t.nav.sales}</h1>
    <div class="find">
      <input
        type="search"
        bind:value={search}
        oninput={() => (offset = 0)}
        placeholder={t.sales.find}
        aria-label={t.sales.find}
        {@attach (field) => field.focus()}
      />
    </div>
  </div>
  <Loaded from={sales}>
    {#snippet children(list)}
      <div class="card flush">
        {#each list.data as sale (sale.id)}
          <a href="#/sales/{sale.id}">
            <b class="figure">{sale.document.number}</b>
            <time class="muted">{dateTime(sale.sold_at)}</time>
            <span class="items muted">
              {sale.refund_of ? `${t.refund.action}: ` : ''}{sale.items.map((item) => item.description).join(', ')}
            </span>
            <span><StatusBadge {sale} /></span>
            <b class="figure amount">{money(sale.total)}</b>
          </a>
        {:else}
          {#if search}
            <Empty icon={SearchX} title={t.sales.noMatch} hint={t.sales.noMatchHint} />
          {:else}
            <Empty icon={ReceiptText} title={t.sales.none} hint={t.sales.noneHint} />
          {/if}
        {/each}
      </div>
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</div>

<style>
  .find {
    width: 320px;
  }
  a {
    display: grid;
    grid-template-columns: minmax(104px, max-content) 164px 1fr 150px 100px;
    gap: 14px;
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
  .amount {
    text-align: right;
  }
</style>
