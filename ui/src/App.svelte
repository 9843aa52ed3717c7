<script lang="ts">
  import { onMount } from 'svelte';
  import { findOutAboutEarlier } from './api/once.svelte';
  import { holdsLedger } from './desktop/server.svelte';
  import { fetchAllLanguages } from './i18n/bundles';
  import { onScan } from './input/scanner';
  import { showFoundRefund } from './sales/found-refund';
  import Sell from './sell/Sell.svelte';
  import Alerts from './shell/Alerts.svelte';
  import Entrance from './shell/Entrance.svelte';
  import Frame from './shell/Frame.svelte';
  import Later, { fetchLaterScreens } from './shell/Later.svelte';
  import Rail from './shell/Rail.svelte';
  import { go, route } from './shell/route.svelte';
  import { shop } from './shell/shop.svelte';
  import { useSignInLink } from './shell/start';
  import Strip from './shell/Strip.svelte';
  import Shortcuts from './shell/Shortcuts.svelte';
  import Approval from './staff/Approval.svelte';
  import { reportActivity } from './staff/session';
  import { takeStrayScan } from './shell/stray-scan';
  import Toaster from './shell/Toaster.svelte';

  /** By then the till is ready to scan. The rest is fetched unasked, so that it is there if the server goes away. */
  const FETCH_REST_AFTER_MS = 500;

  onMount(
    () => void setTimeout(() => Promise.allSettled([fetchLaterScreens(), fetchAllLanguages()]), FETCH_REST_AFTER_MS),
  );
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
  {const status = $derived(shop.status)}
  <Later>{#snippet children({ Display })}<Display {status} />{/snippet}</Later>
{:else if shop.status?.setting_up && admitted}
  {const status = $derived(shop.status)}
  <Later>{#snippet children({ Setup })}<Setup {status} />{/snippet}</Later>
  <Approval />
{:else if shop.status && admitted && route.screen === 'new-shop' && holdsLedger()}
  <Later>{#snippet children({ Begin })}<Begin oncancel={() => go('settings/computer')} />{/snippet}</Later>
  <Approval />
{:else if shop.status && admitted}
  {const status = $derived(shop.status)}
  <Frame>
    {#snippet rail()}<Rail {status} />{/snippet}
    {#snippet above()}<Strip {status} /><Alerts {status} />{/snippet}
    {#if route.screen === 'sales' && route.detail}
      {const id = $derived(route.detail)}
      <Later>
        {#snippet children({ SaleDetail })}{#key id}<SaleDetail {id} />{/key}{/snippet}
      </Later>
    {:else if route.screen === 'sales'}
      <Later>{#snippet children({ Sales })}<Sales />{/snippet}</Later>
    {:else if route.screen === 'customers'}
      <Later>{#snippet children({ Customers })}<Customers />{/snippet}</Later>
    {:else if route.screen === 'queue'}
      <Later>{#snippet children({ Queue })}<Queue {status} />{/snippet}</Later>
    {:else if route.screen === 'catalogue'}
      <Later>{#snippet children({ Catalogue })}<Catalogue />{/snippet}</Later>
    {:else if route.screen === 'stock'}
      <Later>{#snippet children({ Stock })}<Stock />{/snippet}</Later>
    {:else if route.screen === 'reports'}
      <Later>{#snippet children({ Reports })}<Reports isLive={status.environment === 'production'} />{/snippet}</Later>
    {:else if route.screen === 'shift'}
      <Later>{#snippet children({ Shift })}<Shift />{/snippet}</Later>
    {:else if route.screen === 'settings'}
      <Later>{#snippet children({ Settings })}<Settings />{/snippet}</Later>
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
