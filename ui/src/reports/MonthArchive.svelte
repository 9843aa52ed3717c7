<script lang="ts">
  import { FolderArchive } from '@lucide/svelte';
  import { untrack, type Snippet } from 'svelte';
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../receipt/download';
  import DayPicker from './DayPicker.svelte';
  import { periodOf } from './periods';

  interface Props {
    today: string;
    load?: (month: string) => Promise<Blob>;
    /** Tells its file from other taxpayers'. */
    taxpayer?: string;
    children?: Snippet;
  }
  let {
    today,
    load = (month) => ask(api.GET('/v1/archive', { params: { query: { month } }, parseAs: 'blob' })),
    taxpayer,
    children,
  }: Props = $props();
  let asking = $state(false);
  let busy = $state(false);
  // An accountant asks for the month that has ended.
  let day = $state(untrack(() => periodOf('last_month', today).from));

  async function save() {
    const month = day.slice(0, 7);
    busy = true;
    await download(`${[t('reports-archive-file-name'), taxpayer, month].filter(Boolean).join('-')}.zip`, () =>
      load(month),
    );
    asking = busy = false;
  }
</script>

<button class="button" onclick={() => (asking = true)}><FolderArchive size={18} />{t('reports-archive-title')}</button>

{#if asking}
  <Dialog title={t('reports-archive-title')} onclose={() => (asking = false)}>
    <p class="muted">{t('reports-archive-hint')}</p>
    {@render children?.()}
    <div class="row wrap">
      <DayPicker legend={t('reports-period')} bind:value={day} {today} monthOnly />
      <button class="button primary grow" disabled={busy} onclick={save}>{t('reports-archive-action')}</button>
    </div>
  </Dialog>
{/if}
