<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import { managedByOffice } from './managed';

  /** The buttons that change something, unless only the head office may. */
  let { id, children }: { id: string; children: Snippet } = $props();
  const isManaged = managedByOffice(() => id);
</script>

{#if isManaged.value}<span class="badge plain">{t('chain-managed')}</span>{:else}{@render children()}{/if}
