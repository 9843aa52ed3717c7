<script lang="ts">
  import { Lock } from '@lucide/svelte';
  import { host } from '../api/host';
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
  import GoLive from './GoLive.svelte';
  import Keys from './Keys.svelte';
  import Policy from './Policy.svelte';
  import Printer from './Printer.svelte';
  import Regime from './Regime.svelte';
  import Rules from './Rules.svelte';
  import Shop from './Shop.svelte';
  import Staff from './Staff.svelte';
  import Tills from './Tills.svelte';
  import Webhooks from './Webhooks.svelte';

  const every = [
    ['policy', Policy],
    ['shop', Shop],
    ['regime', Regime],
    ['credentials', Credentials],
    ['printer', Printer],
    ['receipt', Branding],
    ['staff', Staff],
    ['rules', Rules],
    ['tills', Tills],
    ['backups', Backups],
    ['keys', Keys],
    ['webhooks', Webhooks],
    ['activity', Activity],
    ['live', GoLive],
    ['computer', Computer],
  ] as const;
  // Going live ends every pairing, and a joined window could not keep the key that it is given.
  const tabs = $derived(
    every.filter(([name]) => (name === 'computer' ? host.isDesktop : name !== 'live' || !server.url)),
  );
  const [current, Panel] = $derived(tabs.find(([name]) => name === route.detail) ?? every[0]);
</script>

<div class="settings">
  <nav aria-label={t('nav-settings')}>
    {#each tabs as [name] (name)}
      <a
        class="button quiet"
        href="#/settings/{name}"
        aria-current={name === current ? 'page' : undefined}
        {@attach (link) => void (name === current && link.scrollIntoView({ block: 'nearest' }))}
      >
        {t(`settings-tab-${name}`)}
      </a>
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
    display: grid;
    flex: none;
    gap: 2px;
    align-content: start;
    width: 190px;
    padding: 12px 0 12px 14px;
    overflow-y: auto;
  }
  a {
    justify-content: start;
    outline-offset: -2px;
  }
  .panel {
    max-width: 780px;
  }
</style>
