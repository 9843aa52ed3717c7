<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import type { Remote } from '../api/remote.svelte';
  import { t } from '../i18n';

  let { from, children }: { from: Remote<T>; children: Snippet<[T]> } = $props();
</script>

{#if from.error}
  <div class="note bad row" role="alert">
    <p class="grow">{from.error}</p>
    <button class="button" onclick={from.reload}>{t('common-try-again')}</button>
  </div>
{/if}
{#if from.value !== undefined}
  {@render children(from.value)}
{:else if !from.error}
  <p class="muted loading" role="status">{t('common-loading')}</p>
{/if}

<style>
  /* A quick load shows nothing rather than a flicker. */
  .loading {
    padding: 24px;
    text-align: center;
    animation: appear 0.3s steps(1, end);
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
