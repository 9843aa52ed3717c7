<script lang="ts">
  import { Download } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../receipt/download';

  let asking = $state(false);
  let busy = $state(false);

  async function save(format: 'csv' | 'xlsx') {
    busy = true;
    await download(`${t('catalogue-file-name')}.${format}`, () =>
      ask(api.GET('/v1/catalogue/export', { params: { query: { format } }, parseAs: 'blob' })),
    );
    asking = busy = false;
  }
</script>

<button class="button" onclick={() => (asking = true)}><Download size={18} />{t('catalogue-export')}</button>

{#if asking}
  <Dialog title={t('catalogue-export')} onclose={() => (asking = false)}>
    <p class="muted">{t('catalogue-export-hint')}</p>
    <button class="button primary" disabled={busy} onclick={() => save('xlsx')}>{t('catalogue-format-xlsx')}</button>
    <button class="button" disabled={busy} onclick={() => save('csv')}>{t('catalogue-format-csv')}</button>
  </Dialog>
{/if}
