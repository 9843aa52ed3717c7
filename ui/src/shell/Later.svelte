<script lang="ts" module>
  type Screens = typeof import('./later-screens');

  let screens = $state.raw<Screens>();
  let hasFailed = $state(false);

  export async function fetchLaterScreens() {
    try {
      screens = await import('./later-screens');
    } catch {
      hasFailed = true;
    }
  }
</script>

<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import { t } from '../i18n';

  let { children }: { children: Snippet<[Screens]> } = $props();

  onMount(() => void fetchLaterScreens());
</script>

{#if screens}
  {@render children(screens)}
{:else if hasFailed}
  <!-- A browser may remember a script that it could not fetch until the page is loaded anew. -->
  <div class="note bad row" role="alert">
    <p class="grow">{t('common-no-connection')}</p>
    <button class="button" onclick={() => location.reload()}>{t('common-try-again')}</button>
  </div>
{/if}

<style>
  div {
    margin: 20px 24px;
  }
</style>
