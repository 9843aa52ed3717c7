<script lang="ts">
  import { onMount } from 'svelte';
  import { findOutAboutEarlier } from './api/once.svelte';
  import Catalogue from './catalogue/Catalogue.svelte';
  import Customers from './customers/Customers.svelte';
  import Reports from './reports/Reports.svelte';
  import { holdsLedger, loadServer } from './desktop/server.svelte';
  import Display from './display/Display.svelte';
  import { onScan } from './input/scanner';
  import Queue from './queue/Queue.svelte';
  import SaleDetail from './sales/SaleDetail.svelte';
  import { showFoundRefund } from './sales/found-refund';
  import Sales from './sales/Sales.svelte';
  import Sell from './sell/Sell.svelte';
  import Settings from './settings/Settings.svelte';
  import Begin from './setup/Begin.svelte';
  import Setup from './setup/Setup.svelte';
  import Alerts from './shell/Alerts.svelte';
  import Entrance from './shell/Entrance.svelte';
  import Frame from './shell/Frame.svelte';
  import Rail from './shell/Rail.svelte';
  import { go, route } from './shell/route.svelte';
  import { shop } from './shell/shop.svelte';
  import Strip from './shell/Strip.svelte';
  import Shortcuts from './shell/Shortcuts.svelte';
  import Shift from './shift/Shift.svelte';
  import Approval from './staff/Approval.svelte';
  import { reportActivity } from './staff/session';
  import Stock from './stock/Stock.svelte';
  import { takeStrayScan } from './shell/stray-scan';
  import { attempt } from './shell/toast.svelte';
  import Toaster from './shell/Toaster.svelte';

  async function useSignInLink() {
    const link = location.hash;
    if (!link.startsWith('#token=')) return;
    location.replace('#/sell');
    await attempt(() => shop.signIn(link));
  }

  onMount(() => void Promise.all([useSignInLink(), attempt(loadServer)]).then(() => shop.start()));

  onMount(() => findOutAboutEarlier(showFoundRefund));
  onScan((code) => takeStrayScan(code, admitted));

  // Whoever signs in next must not find a manager's X report on screen.
  $effect(() => {
    if (!admitted && route.screen === 'shift' && route.detail) location.replace('#/shift');
  });

  const admitted = $derived(shop.status?.presence.state !== 'locked' && shop.trouble?.code !== 'unauthorized');
</script>

<svelte:window onhashchange={useSignInLink} onpointerdown={reportActivity} onkeydown={reportActivity} />

{#if shop.status && route.screen === 'display'}
  <Display status={shop.status} />
{:else if shop.status?.setting_up && admitted}
  <Setup status={shop.status} />
  <Approval />
{:else if shop.status && admitted && route.screen === 'new-shop' && holdsLedger()}
  <Begin oncancel={() => go('settings/computer')} />
  <Approval />
{:else if shop.status && admitted}
  {const status = $derived(shop.status)}
  <Frame>
    {#snippet rail()}<Rail {status} />{/snippet}
    {#snippet above()}<Strip {status} /><Alerts {status} />{/snippet}
    {#if route.screen === 'sales' && route.detail}
      {#key route.detail}<SaleDetail id={route.detail} />{/key}
    {:else if route.screen === 'sales'}
      <Sales />
    {:else if route.screen === 'customers'}
      <Customers />
    {:else if route.screen === 'queue'}
      <Queue {status} />
    {:else if route.screen === 'catalogue'}
      <Catalogue />
    {:else if route.screen === 'stock'}
      <Stock />
    {:else if route.screen === 'reports'}
      <Reports isLive={status.environment === 'production'} />
    {:else if route.screen === 'shift'}
      <Shift />
    {:else if route.screen === 'settings'}
      <Settings />
    {:else}
      <Sell />
    {/if}
  </Frame>
  <Shortcuts />
  <Approval />
{:else}
  <Entrance />
{/if}

<Toaster />
