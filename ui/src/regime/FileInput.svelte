<script lang="ts">
  import { FileCheck, FileUp } from '@lucide/svelte';
  import { base64Of } from '../api/base64';
  import { t } from '../i18n';

  /** What the backend's 65,536 characters of Base64 hold. */
  const LARGEST_BYTES = 49_152;

  let { id, value = $bindable() }: { id: string; value: string } = $props();
  let picker = $state<HTMLInputElement>();
  let name = $state('');
  let tooLarge = $state(false);

  async function read() {
    const file = picker?.files?.[0];
    if (!picker || !file) return;
    tooLarge = file.size > LARGEST_BYTES;
    [name, value] = [file.name, tooLarge ? '' : await base64Of(file)];
    picker.value = '';
  }
</script>

<!-- The browser's own button would be in the browser's language. -->
<input {id} hidden type="file" bind:this={picker} onchange={read} />
<button type="button" class="button" onclick={() => picker?.click()}>
  {#if value}<FileCheck size={18} /><span>{name}</span>{:else}<FileUp size={18} />{t('regime-choose-file')}{/if}
</button>
{#if tooLarge}<p class="note bad small" role="alert">{t('regime-file-too-large')}</p>{/if}

<style>
  span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
