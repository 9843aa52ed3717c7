<script lang="ts">
  import { HardDrive } from '@lucide/svelte';
  import { t } from '../i18n';

  let { folder = $bindable(), drives }: { folder: string; drives: string[] } = $props();
  let input: HTMLInputElement;

  function choose(drive: string) {
    input.value = drive;
    // The form around it must take this for an edit.
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }
</script>

<label class="field">
  <span>{t('backups-folder')}</span><input bind:this={input} bind:value={folder} />
  <span class="muted small">{t('backups-folder-hint')}</span>
</label>
{#if drives.length > 0}
  <div class="row drives" role="group" aria-label={t('backups-drives')}>
    <span class="muted">{t('backups-drives')}</span>
    {#each drives as drive (drive)}
      <button type="button" class="button" onclick={() => choose(drive)}><HardDrive size={18} />{drive}</button>
    {/each}
  </div>
{/if}

<style>
  .drives {
    flex-wrap: wrap;
  }
</style>
