<script lang="ts">
  import { Lock } from '@lucide/svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import { route } from '../shell/route.svelte';
  import { mayManage } from '../staff/session';
  import Activity from './Activity.svelte';
  import Branding from './Branding.svelte';
  import Credentials from './Credentials.svelte';
  import Keys from './Keys.svelte';

  import Policy from './Policy.svelte';
  import Printer from './Printer.svelte';
  import Rules from './Rules.svelte';
  import Shop from './Shop.svelte';
  import Staff from './Staff.svelte';
  import Tills from './Tills.svelte';
  import Webhooks from './Webhooks.svelte';

  const tabs = [
    ['policy', Policy],
    ['shop', Shop],
    ['printer', Printer],
    ['receipt', Branding],
    ['staff', Staff],
    ['rules', Rules],
    ['tills', Tills],
    ['keys', Keys],
    ['webhooks', Webhooks],
    ['credentials', Credentials],
    ['activity', Activity],
  ] as const;
  const [current, Panel] = $derived(tabs.find(([name]) => name === route.detail) ?? tabs[0]);
</script>

<div class="settings">
  <nav aria-label={t.nav.settings}>
    {#each tabs as [name] (name)}
      <a class="button quiet" href="#/settings/{name}" aria-current={name === current ? 'page' : undefined}>
        {t.settings.tabs[name]}
      </a>
    {/each}
  </nav>
  {#key current}
    <div class="page grow">
      <div class="stack panel">
        <div>
          <h1>{t.settings.tabs[current]}</h1>
          <p class="muted">{t.settings.intro[current]}</p>
        </div>
        {#if mayManage()}<Panel />{:else}<div class="card">
            <Empty icon={Lock} title={t.staff.managersOnly} hint={t.staff.managersOnlyHint} />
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
    padding: 18px 0 0 14px;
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
