<script lang="ts">
  import { Lock } from '@lucide/svelte';
  import { host } from '../api/host';
  import HeadOffice from '../chain/HeadOffice.svelte';
  import Computers from '../computers/Computers.svelte';
  import { server } from '../desktop/server.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import { route } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import { mayManage } from '../staff/session';
  import Activity from './Activity.svelte';
  import Backups from './Backups.svelte';
  import Branding from './Branding.svelte';
  import Computer from './Computer.svelte';
  import Credentials from './Credentials.svelte';
  import Customers from './Customers.svelte';
  import GoLive from './GoLive.svelte';
  import Keys from './Keys.svelte';
  import Mail from './Mail.svelte';
  import Payments from './Payments.svelte';
  import Policy from './Policy.svelte';
  import Printer from './Printer.svelte';
  import Regime from './Regime.svelte';
  import Rules from './Rules.svelte';
  import Scales from './Scales.svelte';
  import Shop from './Shop.svelte';
  import Staff from './Staff.svelte';
  import Support from './Support.svelte';
  import Tills from './Tills.svelte';
  import Webhooks from './Webhooks.svelte';

  const PANELS = {
    policy: Policy,
    regime: Regime,
    credentials: Credentials,
    live: GoLive,
    shop: Shop,
    staff: Staff,
    activity: Activity,
    backups: Backups,
    support: Support,
    rules: Rules,
    payments: Payments,
    scales: Scales,
    customers: Customers,
    receipt: Branding,
    printer: Printer,
    mail: Mail,
    tills: Tills,
    computers: Computers,
    computer: Computer,
    office: HeadOffice,
    keys: Keys,
    webhooks: Webhooks,
  };
  type Tab = keyof typeof PANELS;

  const GROUPS = [
    ['tax', ['policy', 'regime', 'credentials', 'live']],
    ['shop', ['shop', 'staff', 'activity', 'backups', 'support']],
    ['selling', ['rules', 'payments', 'scales', 'customers']],
    ['receipts', ['receipt', 'printer', 'mail']],
    ['connections', ['tills', 'computers', 'computer', 'office', 'keys', 'webhooks']],
  ] as const;

  function isOffered(name: Tab) {
    if (name === 'computer') return host.isDesktop;
    if (name === 'computers') return Boolean(shop.status?.computer);
    // Going live ends every pairing, and a paired window could not keep the key that it is given.
    return name !== 'live' || !server.url;
  }
  const current = $derived(
    GROUPS.flatMap(([, tabs]) => tabs).find((name) => name === route.detail && isOffered(name)) ?? 'policy',
  );
  const Panel = $derived(PANELS[current]);
</script>

<div class="settings">
  <nav aria-label={t('nav-settings')}>
    {#each GROUPS as [group, tabs] (group)}
      <div role="group" aria-labelledby="settings-{group}">
        <p class="muted small" id="settings-{group}">{t(`settings-group-${group}`)}</p>
        {#each tabs.filter(isOffered) as name (name)}
          <a
            class="button quiet"
            href="#/settings/{name}"
            aria-current={name === current ? 'page' : undefined}
            {@attach (link) => void (name === current && link.scrollIntoView({ block: 'nearest' }))}
          >
            {t(`settings-tab-${name}`)}
          </a>
        {/each}
      </div>
    {/each}
  </nav>
  {#key current}
    <div class="page grow">
      <div class="stack panel">
        <div>
          <h1>{t(`settings-tab-${current}`)}</h1>
          <p class="muted">
            {current === 'policy' && shop.status?.issues_at_once ? t('at-once-policy') : t(`settings-intro-${current}`)}
          </p>
        </div>
        {#if mayManage()}<Panel />{:else}<div class="card">
            <Empty icon={Lock} title={t('staff-managers-only')} hint={t('staff-managers-only-hint')} />
          </div>{/if}
      </div>
    </div>
  {/key}
</div>

<style>
  .settings {
    display: flex;
    height: 100%;
  }
  nav {
    flex: none;
    width: 284px;
    padding: 4px 10px;
    border-right: 1px solid var(--line);
    overflow-y: auto;
  }
  nav div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(120px, 1fr));
    padding: 10px 0 4px;
  }
  nav div + div {
    border-top: 1px solid var(--line);
  }
  nav p {
    grid-column: 1 / -1;
    padding: 0 9px 2px;
  }
  a {
    justify-content: start;
    padding: 0 8px;
    font-size: 14px;
    line-height: 1.2;
    white-space: normal;
    outline-offset: -2px;
  }
  .panel {
    max-width: 780px;
  }
  @media (max-width: 900px) {
    nav {
      width: 160px;
    }
  }
</style>
