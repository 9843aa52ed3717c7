<script lang="ts">
  import { api, ask, refusal } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';

  let { path = '', onclose }: { path?: string; onclose: () => void } = $props();
  let file = $derived(path);
  let madeAt = $state('');
  /** Set once a file has turned out to be another shop's. */
  let stranger = $state<{ file: string; warning: string }>();
  const warning = $derived(stranger?.file === file ? stranger.warning : undefined);

  async function restore() {
    const body = { file: file.trim(), replaces_shops: warning !== undefined };
    try {
      madeAt = (await ask(api.POST('/desktop/restore', { body }))).backup_made_at;
    } catch (thrown) {
      const { code, message } = refusal(thrown);
      if (code !== 'other_shop') throw thrown;
      stranger = { file, warning: message };
    }
  }
</script>

<Dialog title={t('welcome-restore')} {onclose} wide>
  {#if madeAt}
    <p class="note good" role="status">{t('backups-restart', { at: dateTime(madeAt) })}</p>
  {:else}
    <Form submit={warning ? t('backups-restore-anyway') : t('backups-restore')} onsubmit={restore}>
      <p class="note warn">{t('backups-restore-hint')}</p>
      <label class="field"><span>{t('backups-file')}</span><input bind:value={file} required /></label>
      {#if warning}<p class="note bad" role="alert">{warning}</p>{/if}
    </Form>
  {/if}
</Dialog>
