<script lang="ts">
  import { api, ask, refusal, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import BackupFolder from '../settings/BackupFolder.svelte';
  import StepForm from './StepForm.svelte';

  const LOOK_AGAIN_MS = 3_000;

  let { ondone }: { ondone: () => void } = $props();
  let backups = $state<Schemas['Backups']>();
  let folder = $state<string>();
  let trouble = $state('');
  /** The folder that was found to be on the records' own drive. Continuing with it again is a choice. */
  let warnedOf = $state<string>();

  async function look() {
    try {
      backups = await ask(api.GET('/v1/backups'));
      folder ??= backups.plan.folder ?? '';
      trouble = '';
    } catch (thrown) {
      trouble = refusal(thrown).message;
    }
  }

  // A drive may be plugged in while this step is on screen.
  $effect(() => {
    void look();
    const timer = setInterval(look, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  });

  async function save() {
    if (folder === undefined) return ondone();
    const typed = folder;
    const saved = await ask(api.PATCH('/v1/backups', { body: { folder: typed } }));
    if (!saved.is_on_data_drive || warnedOf === typed) return ondone();
    warnedOf = typed;
  }
</script>

<StepForm onsubmit={save}>
  {#if trouble}<p class="note warn">{trouble}</p>{/if}
  {#if backups && folder !== undefined}
    <div class="card stack">
      <BackupFolder bind:folder drives={backups.drives} />
      {#if backups.drives.length === 0}<p class="muted">{t('backups-no-drives')}</p>{/if}
    </div>
    {#if warnedOf === folder}
      <p class="note warn" role="alert">{t('backups-same-drive')} {t('backups-same-drive-continue')}</p>
    {/if}
  {/if}
</StepForm>
