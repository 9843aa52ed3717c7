<script lang="ts">
  import { CircleCheck, Download } from '@lucide/svelte';
  import { blobOf } from '../api/base64';
  import { refusal } from '../api/client';
  import { t } from '../i18n';
  import { download } from '../receipt/download';
  import { contentOf } from './chosen-file';
  import FilePicker from './FilePicker.svelte';
  import ImportReview from './ImportReview.svelte';
  import ImportTally from './ImportTally.svelte';
  import { Upload } from './upload.svelte';

  let { ondone, upload = $bindable() }: { ondone: () => void; upload?: Upload } = $props();
  let refused = $state('');
  let latest: File | undefined;

  async function choose(file: File) {
    [latest, upload, refused] = [file, undefined, ''];
    const content = await contentOf(file).catch(refusal);
    if (file !== latest) return;
    if (typeof content !== 'string') return void (refused = content.message);
    upload = new Upload(file.name, content);
    await upload.check();
  }

  const saveSkipped = (file: string) =>
    download(`${t('import-skipped-file-name')}.csv`, () => Promise.resolve(blobOf(file)));
</script>

<div class="stack">
  {#if upload?.result}
    <div class="card stack finished">
      <span class="mark"><CircleCheck size={32} /></span>
      <div role="status"><h2>{t('import-finished')}</h2></div>
      <ImportTally report={upload.result} />
      {#if upload.result.skipped_file}
        {const file = upload.result.skipped_file}
        <p class="note warn">{t('import-left-out', { count: upload.result.bad_rows })}</p>
        <button class="button" onclick={() => saveSkipped(file)}>
          <Download size={18} />{t('import-save-skipped')}
        </button>
      {/if}
      <button class="button primary" onclick={ondone} {@attach (button) => button.focus()}>{t('common-done')}</button>
    </div>
  {:else}
    <FilePicker chosen={upload?.name} disabled={upload?.importing ?? false} onchoose={choose} />
    {#if refused}<p class="note bad" role="alert">{refused}</p>{/if}
    {#if upload}<ImportReview bind:upload />{/if}
  {/if}
</div>

<style>
  .finished {
    grid-template-columns: minmax(0, 440px);
    justify-content: center;
    padding: 40px 18px;
    text-align: center;
  }
  .mark {
    display: grid;
    place-items: center;
    width: 64px;
    height: 64px;
    margin: auto;
    border-radius: 50%;
    background: var(--good-soft);
    color: var(--good);
  }
</style>
