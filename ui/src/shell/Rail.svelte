<script lang="ts">
  import {
    ChartColumn,
    FlaskConical,
    Keyboard,
    ListRestart,
    Lock,
    Package,
    ReceiptText,
    ScanBarcode,
    Settings,
    Users,
    Wallet,
    Warehouse,
  } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Practice from './Practice.svelte';
  import Screens from './Screens.svelte';
  import { lock, signedIn } from '../staff/session';
  import { help, route, SCREENS } from './route.svelte';

  /** How many targets fit across a phone. */
  const PHONE_ROW = 8;

  let { status }: { status: Schemas['Status'] } = $props();
  let practising = $state(false);

  const screens = $derived(
    SCREENS.flatMap((screen) => {
      if (screen === 'sales' && status.uses.customers) return [screen, 'customers' as const];
      return screen === 'catalogue' ? [screen, 'stock' as const] : [screen];
    }),
  );

  const icons = {
    sell: ScanBarcode,
    sales: ReceiptText,
    customers: Users,
    shift: Wallet,
    queue: ListRestart,
    catalogue: Package,
    stock: Warehouse,
    reports: ChartColumn,
    settings: Settings,
  };
</script>

<Screens
  screens={screens.map((screen) => ({
    screen,
    name: t(`nav-${screen}`),
    icon: icons[screen],
    count: screen === 'queue' ? status.queue.depth : 0,
  }))}
  current={route.screen}
  crowded={screens.length + (signedIn() ? 1 : 0) > PHONE_ROW}
>
  {#if status.regime === 'demo' || status.ways_to_pay.terminal === 'demo'}
    <button class="desk" onclick={() => (practising = true)}><FlaskConical size={22} />{t('rail-practice')}</button>
  {/if}
  <button class="desk" onclick={() => (help.open = true)}><Keyboard size={22} />{t('rail-keys')}</button>
  {#if signedIn()}<button onclick={lock}><Lock size={22} /><span>{t('rail-lock')}</span></button>{/if}
</Screens>

{#if practising}<Practice {status} onclose={() => (practising = false)} />{/if}
