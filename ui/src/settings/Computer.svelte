<script lang="ts">
  import Join from '../desktop/Join.svelte';
  import Joined from '../desktop/Joined.svelte';
  import { server } from '../desktop/server.svelte';
  import Shops from '../desktop/Shops.svelte';
  import StandAlone from '../desktop/StandAlone.svelte';
  import StartAfresh from '../desktop/StartAfresh.svelte';
  import { t } from '../i18n';
</script>

{#if server.url}
  <div class="card"><Joined url={server.url} /></div>
  <div class="card stack"><StandAlone /></div>
{:else}
  <div class="row">
    <h2 class="grow">{t('computer-shops')}</h2>
    <a class="button" href="#/new-shop">{t('computer-add')}</a>
  </div>
  <Shops />
  <div class="card"><StartAfresh /></div>
  <div class="card stack">
    <h2>{t('joining-as-screen')}</h2>
    <Join />
  </div>
{/if}
