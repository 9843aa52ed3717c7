<script lang="ts">
  import { CircleCheck } from '@lucide/svelte';
  import { t } from '../i18n';
  import FilePicker from './FilePicker.svelte';
  import ImportReview from './ImportReview.svelte';
  import ImportTally from './ImportTally.svelte';
  import { inBase64, LARGEST_FILE_BYTES, Upload } from './upload.svelte';

  let { ondone, upload = $bindable() }: { ondone: () => void; upload?: Upload } = $props();
  let refused = $state<'import-too-large' | 'import-unreadable'>();
  let latest: File | undefined;

  async function choose(file: File) {
    [latest, upload, refused] = [file, undefined, undefined];
    if (file.size > LARGEST_FILE_BYTES) return void (refused = 'import-too-large');
    const content = await inBase64(file).catch(() => undefined);
    if (file !== latest) return;
    if (content === undefined) return void (refused = 'import-unreadable');
    upload = new Upload(file.name, content);
    await upload.check();
  }
</script>

<div class="stack">
  {#if upload?.result}
    <div class="card stack finished">
      <span class="mark"><CircleCheck size={32} /></span>
      <div role="status"><h2>{t('import-finished')}</h2></div>
      <ImportTally report={upload.result} />
      <button class="button primary" onclick={ondone} {@attach (button) => button.focus()}>{t('common-done')}</button>
    </div>
  {:else}
    <FilePicker chosen={upload?.name} disabled={upload?.importing ?? false} onchoose={choose} />
    {#if refused}<p class="note bad" role="alert">{t(refused)}</p>{/if}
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
