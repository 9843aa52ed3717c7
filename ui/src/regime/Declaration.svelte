<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';

  const declaration = remote(() => ask(api.GET('/v1/declaration')));
</script>

{#if declaration.value?.data.length}
  <details class="card">
    <summary>{t('regime-declaration')}</summary>
    {#each declaration.value.data as line, at (at)}<p>{line}</p>{/each}
  </details>
{/if}

<style>
  details {
    padding-block: 2px;
  }
  p {
    margin-bottom: 10px;
  }
</style>
