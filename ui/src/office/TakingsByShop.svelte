<script lang="ts">
  import { ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { figure, money, percent } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import Table from '../kit/Table.svelte';
  import type { Wanted } from '../reports/Reports.svelte';
  import { office } from './client';
  import { scope } from './scope.svelte';

  const PAGE = 10;

  let { query }: { query: Wanted } = $props();
  let offset = $state(0);
  const takings = remote(() =>
    ask(office.GET('/v1/analytics/shops', { params: { query: { ...query, offset, limit: PAGE } } })),
  );
</script>

<h2>{t('office-by-shop-title')}</h2>
<Loaded from={takings}>
  {#snippet children(list)}
    {const showsCosts = $derived(list.data.some(({ stock_value }) => stock_value))}
    {const ofCosts = $derived(showsCosts ? [t('margin'), t('margin-percent'), t('office-stock-value')] : [])}
    <Table
      label={t('office-by-shop-title')}
      headings={[t('chain-shop'), t('reports-count'), t('reports-takings'), ...ofCosts]}
    >
      {#each list.data as { shop, total, stock_value } (shop.id)}
        <tr>
          <th scope="row"><button onclick={() => (scope.shopId = shop.id)}>{shop.name}</button></th>
          <td>{figure(total.count)}</td>
          <td><b>{money(total.amount)}</b></td>
          {#if showsCosts}
            <td>{total.margin_percent ? money(total.margin ?? '0') : '–'}</td>
            <td>{total.margin_percent ? percent(total.margin_percent) : '–'}</td>
            <td>{money(stock_value ?? '0')}</td>
          {/if}
        </tr>
      {/each}
    </Table>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

<style>
  button {
    width: 100%;
    min-height: var(--target);
    margin-block: -9px;
    padding: 0;
    text-align: left;
    text-decoration: underline;
  }
</style>
