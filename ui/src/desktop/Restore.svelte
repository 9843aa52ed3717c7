<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';

  let { path = '', onclose }: { path?: string; onclose: () => void } = $props();
  let file = $derived(path);
  let madeAt = $state('');

  async function restore() {
    madeAt = (await ask(api.POST('/desktop/restore', { body: { file: file.trim() } }))).backup_made_at;
  }
</script>

<Dialog title={t('welcome-restore')} {onclose} wide>
  {#if madeAt}
    <p class="note good" role="status">{t('backups-restart', { at: dateTime(madeAt) })}</p>
  {:else}
    <Form submit={t('backups-restore')} onsubmit={restore}>
      <p class="note warn">{t('backups-restore-hint')}</p>
      <label class="field"><span>{t('backups-file')}</span><input bind:value={file} required /></label>
    </Form>
  {/if}
</Dialog>
