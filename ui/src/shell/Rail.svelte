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
  import icon from '../../../icons/icon.svg';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import Practice from './Practice.svelte';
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

<nav aria-label={t('rail-label')} class={{ crowded: screens.length + (signedIn() ? 1 : 0) > PHONE_ROW }}>
  <img src={icon} alt="Sello" width="40" height="40" />
  {#each screens as screen (screen)}
    {const Icon = $derived(icons[screen])}
    <a href="#/{screen}" aria-current={route.screen === screen ? 'page' : undefined}>
      <Icon size={22} />
      <span>{t(`nav-${screen}`)}</span>
      {#if screen === 'queue' && status.queue.depth > 0}<b class="figure">{status.queue.depth}</b>{/if}
    </a>
  {/each}
  <span class="grow"></span>
  {#if status.regime === 'demo' || status.ways_to_pay.terminal === 'demo'}
    <button class="desk" onclick={() => (practising = true)}><FlaskConical size={22} />{t('rail-practice')}</button>
  {/if}
  <button class="desk" onclick={() => (help.open = true)}><Keyboard size={22} />{t('rail-keys')}</button>
  {#if signedIn()}<button onclick={lock}><Lock size={22} /><span>{t('rail-lock')}</span></button>{/if}
</nav>

{#if practising}<Practice {status} onclose={() => (practising = false)} />{/if}

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 4px;
    align-items: center;
    width: 80px;
    padding: 10px 0;
    background: var(--rail);
  }
  img {
    margin-bottom: 8px;
  }
  a,
  button {
    position: relative;
    display: grid;
    gap: 4px;
    place-content: center;
    justify-items: center;
    flex: 0 1 60px;
    width: 72px;
    min-height: var(--target);
    border-radius: var(--radius);
    color: #b9b8cf;
    font-size: 12px;
    font-weight: 600;
    text-decoration: none;
    outline-color: #fff;
  }
  a:hover,
  button:hover,
  [aria-current] {
    color: #fff;
  }
  [aria-current] {
    background: #35335a;
  }

  b {
    position: absolute;
    top: 3px;
    right: 5px;
    padding: 0 6px;
    border-radius: 99px;
    background: #f5c46b;
    color: #1a1a21;
  }
  @media (max-width: 700px) {
    nav {
      flex-direction: row;
      gap: 0;
      width: auto;
      padding: 2px;
      overflow-x: auto;
    }
    img,
    .desk,
    nav > .grow {
      display: none;
    }
    a,
    button {
      flex: 1;
      gap: 2px;
      min-width: var(--target);
      height: 52px;
      font-size: 10px;
    }
    .crowded {
      flex-wrap: wrap;
    }
    .crowded > :is(a, button) {
      flex-basis: 20%;
      height: var(--target);
    }
    span {
      max-width: 100%;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
</style>
