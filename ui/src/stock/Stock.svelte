<script lang="ts">
  import Transfers from '../chain/Transfers.svelte';
  import { t } from '../i18n';
  import { onScan } from '../input/scanner';
  import { badScan } from '../input/sounds';
  import Tabs from '../kit/Tabs.svelte';
  import { route } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import { say } from '../shell/toast.svelte';
  import { mayManage } from '../staff/session';
  import Deliveries from './deliveries/Deliveries.svelte';
  import Delivery from './deliveries/Delivery.svelte';
  import Labels from './Labels.svelte';
  import Reorder from './Reorder.svelte';
  import Stocktake from './stocktakes/Stocktake.svelte';
  import Stocktakes from './stocktakes/Stocktakes.svelte';
  import StockValue from './StockValue.svelte';
  import Suppliers from './Suppliers.svelte';

  const TABS = ['deliveries', 'transfers', 'stocktakes', 'reorder', 'labels', 'suppliers', 'value'] as const;

  const tabs = $derived(TABS.filter((name) => name !== 'transfers' || shop.chainName));
  // The other tabs show costs, which are not for cashiers.
  const tab = $derived(mayManage() ? (tabs.find((name) => name === route.detail) ?? 'deliveries') : 'stocktakes');
  const item = $derived(tab === route.detail ? route.item : undefined);

  // Goods that are scanned here are not being sold.
  onScan(() => {
    badScan();
    say(t('room-stray-scan'), 'bad');
  });
</script>

<div class="page stack">
  {#if item && tab === 'deliveries'}
    {#key item}<Delivery id={item} />{/key}
  {:else if item && tab === 'stocktakes'}
    {#key item}<Stocktake id={item} />{/key}
  {:else}
    <h1>{t('nav-stock')}</h1>
    {#if mayManage()}
      <Tabs label={t('nav-stock')} {tabs} current={tab} under="stock" name={(name) => t(`room-tab-${name}`)} />
    {/if}
    {#if tab === 'deliveries'}
      <Deliveries />
    {:else if tab === 'transfers'}
      <Transfers />
    {:else if tab === 'stocktakes'}
      <Stocktakes />
    {:else if tab === 'reorder'}
      <Reorder />
    {:else if tab === 'labels'}
      {#key item}<Labels delivery={item} />{/key}
    {:else if tab === 'suppliers'}
      <Suppliers />
    {:else}
      <StockValue />
    {/if}
  {/if}
</div>
