<script lang="ts">
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import Restore from '../desktop/Restore.svelte';
  import { holdsLedger } from '../desktop/server.svelte';
  import { t } from '../i18n';
  import { dateTime, fileSize } from '../i18n/format';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import WholeField from '../kit/WholeField.svelte';
  import BackupFolder from './BackupFolder.svelte';

  let restoring = $state<string>();
  const backups = remote(() => ask(api.GET('/v1/backups')));
  const form = draft(() => backups.value && { ...backups.value.plan, folder: backups.value.plan.folder ?? '' });

  const save = () => form.save((body) => ask(api.PATCH('/v1/backups', { body }))).then(backups.reload);
  const backUp = () => ask(api.POST('/v1/backups')).finally(backups.reload);
</script>

<Loaded from={backups}>
  {#snippet children({ files, trouble, drives, is_on_data_drive, trail_written_at })}
    {#if trouble}<p class="note bad">{trouble}</p>{:else if is_on_data_drive}<p class="note warn">
        {t('backups-same-drive')}
      </p>{/if}
    {#if form.values}
      <div class="card">
        <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
          <h2>{t('backups-plan')}</h2>
          <p class="muted">
            {t('backups-trail')}
            {#if trail_written_at}{t('backups-trail-written', { at: dateTime(trail_written_at) })}{/if}
          </p>
          <div class="fields">
            <WholeField label={t('backups-every-hours')} least={1} most={744} bind:value={form.values.every_hours} />
            <WholeField label={t('backups-keep')} least={1} most={1_000} bind:value={form.values.keep} />
          </div>
          <BackupFolder bind:folder={form.values.folder} {drives} />
        </Form>
      </div>
    {/if}
    <Form submit={t('backups-now')} done={t('backups-made')} onsubmit={backUp}>
      {#snippet others()}
        <h2 class="grow">{t('backups-list')}</h2>
        {#if holdsLedger()}
          <button type="button" class="button" onclick={() => (restoring = '')}>{t('welcome-restore')}</button>
        {/if}
      {/snippet}
    </Form>
    <ul class="card flush divided">
      {#each files as { path, made_at, bytes } (path)}
        <li class="row">
          <div class="grow">
            <b>{dateTime(made_at)}</b> <span class="muted">· {fileSize(bytes)}</span>
            <p class="muted"><code>{path}</code></p>
          </div>
          {#if holdsLedger()}<button class="button" onclick={() => (restoring = path)}>
              {t('backups-restore')}
            </button>{/if}
        </li>
      {:else}
        <li class="muted">{trouble ? t('backups-none-in-reach') : t('backups-none')}</li>
      {/each}
    </ul>
    {#if !holdsLedger()}<p class="muted">{t('backups-by-command')} <code>{t('backups-command')}</code></p>{/if}
  {/snippet}
</Loaded>

{#if restoring !== undefined}<Restore path={restoring} onclose={() => (restoring = undefined)} />{/if}

<style>
  h2 {
    align-self: center;
  }
</style>
