<script lang="ts">
  import { t } from '../i18n';
  import Tabs from '../kit/Tabs.svelte';
  import Keys from '../settings/Keys.svelte';
  import Policy from '../settings/Policy.svelte';
  import Staff from '../settings/Staff.svelte';
  import { route } from '../shell/route.svelte';
  import type { ChainShop } from './client';
  import People from './People.svelte';

  const TABS = ['people', 'staff', 'policy', 'keys'] as const;

  let { shops, personId }: { shops: ChainShop[]; personId?: string | null } = $props();
  const tab = $derived(TABS.find((name) => name === route.detail) ?? 'people');
</script>

<div class="page stack">
  <h1>{t('nav-settings')}</h1>
  <Tabs label={t('nav-settings')} tabs={TABS} current={tab} under="settings" name={(name) => t(`office-tab-${name}`)} />
  <div class="stack panel">
    <p class="muted">{t(`office-intro-${tab}`)}</p>
    {#if tab === 'people'}
      <People {shops} {personId} />
    {:else if tab === 'staff'}
      <Staff />
    {:else if tab === 'policy'}
      <Policy />
    {:else}
      <Keys />
    {/if}
  </div>
</div>

<style>
  .panel {
    max-width: 860px;
  }
</style>
