<script lang="ts">
  import Autostart from '../desktop/Autostart.svelte';
  import Join from '../desktop/Join.svelte';
  import Joined from '../desktop/Joined.svelte';
  import { server } from '../desktop/server.svelte';
  import Shops from '../desktop/Shops.svelte';
  import StandAlone from '../desktop/StandAlone.svelte';
  import StartAfresh from '../desktop/StartAfresh.svelte';
  import { t } from '../i18n';
  import { shop } from '../shell/shop.svelte';

  const standing = $derived(shop.status?.computer);
  const isOutOfService = $derived(
    standing?.is_dismissed || shop.status?.notices.some(({ code }) => code === 'computer_key_lost'),
  );
</script>

<div class="card"><Autostart /></div>
{#if server.url}
  <div class="card"><Joined url={server.url} /></div>
  <div class="card stack"><StandAlone /></div>
{:else}
  {#if standing && !isOutOfService}
    <div class="card row">
      <p class="grow">
        {standing.is_home ? t('computers-is-home') : t('computers-is-standing', { computer: standing.home_name })}
      </p>
      <a class="button" href="#/settings/computers">{t('settings-tab-computers')}</a>
    </div>
  {/if}
  <div class="row">
    <h2 class="grow">{t('computer-shops')}</h2>
    <a class="button" href="#/new-shop">{t('computer-add')}</a>
  </div>
  <Shops />
  {#if !standing || isOutOfService}
    <div class="card"><StartAfresh /></div>
    <div class="card stack">
      <h2>{t('joining-as-screen')}</h2>
      <Join />
    </div>
  {/if}
{/if}
