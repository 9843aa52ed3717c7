<script lang="ts">
  import {
    ArrowLeftRight,
    ChartColumn,
    ListRestart,
    LogOut,
    Package,
    ReceiptText,
    Settings as Cog,
    Store,
    Users,
  } from '@lucide/svelte';
  import { ask } from '../api/client';
  import { forgetKey } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import SaleDetail from '../sales/SaleDetail.svelte';
  import Sales from '../sales/Sales.svelte';
  import Frame from '../shell/Frame.svelte';
  import { route } from '../shell/route.svelte';
  import Screens from '../shell/Screens.svelte';
  import { attempt } from '../shell/toast.svelte';
  import Bar from './Bar.svelte';
  import Board from './Board.svelte';
  import Catalogue from './Catalogue.svelte';
  import { office, type OfficeSchemas } from './client';
  import Customers from './Customers.svelte';
  import Queue from './Queue.svelte';
  import Reports from './Reports.svelte';
  import { scope } from './scope.svelte';
  import Settings from './Settings.svelte';
  import Transfers from './Transfers.svelte';

  const ICONS = {
    shops: Store,
    reports: ChartColumn,
    sales: ReceiptText,
    queue: ListRestart,
    catalogue: Package,
    transfers: ArrowLeftRight,
    customers: Users,
    settings: Cog,
  };
  type Screen = keyof typeof ICONS;
  const OF_ONE_SHOP_TOO: Screen[] = ['reports', 'sales', 'queue', 'catalogue', 'transfers'];

  let { session }: { session: OfficeSchemas['Session'] } = $props();
  const manages = $derived(session.role === 'manager');
  const directs = $derived(manages && session.has_all_shops);
  const offered = $derived((Object.keys(ICONS) as Screen[]).filter((name) => directs || name !== 'settings'));
  const screen = $derived(offered.find((name) => name === route.screen) ?? 'shops');
  const saleId = $derived(screen === 'sales' ? route.detail : undefined);

  const listed = remote(() => ask(office.GET('/v1/shops')));
  const shops = $derived(listed.value?.data ?? []);

  // The one that was chosen may be another person's. Someone with one shop sees that shop's prices.
  $effect(() => {
    if (!listed.value || shops.some(({ id }) => id === scope.shopId)) return;
    scope.shopId = (!session.has_all_shops && shops.length === 1 && shops[0]?.id) || '';
  });

  async function signOut() {
    await attempt(() => ask(office.DELETE('/v1/session')));
    forgetKey();
    location.reload();
  }
</script>

<Frame>
  {#snippet rail()}
    <Screens
      screens={offered.map((name) => ({ screen: name, name: t(`nav-${name}`), icon: ICONS[name] }))}
      current={screen}
      crowded
    >
      <button onclick={signOut}><LogOut size={22} /><span>{t('office-sign-out')}</span></button>
    </Screens>
  {/snippet}
  {#snippet above()}
    <Bar person={session.name} shops={OF_ONE_SHOP_TOO.includes(screen) && !saleId ? shops : []} />
  {/snippet}
  {#if saleId}
    {#key saleId}<SaleDetail id={saleId} />{/key}
  {:else if screen === 'sales'}
    <Sales />
  {:else if screen === 'reports'}
    <Reports {shops} />
  {:else if screen === 'queue'}
    <Queue />
  {:else if screen === 'transfers'}
    <Transfers />
  {:else if screen === 'catalogue'}
    <Catalogue {shops} {manages} {directs} />
  {:else if screen === 'customers'}
    <Customers {directs} />
  {:else if screen === 'settings'}
    <Settings {shops} personId={session.person_id} />
  {:else}
    <Board {shops} {directs} onchanged={listed.reload} />
  {/if}
</Frame>
