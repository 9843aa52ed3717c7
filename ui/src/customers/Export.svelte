<script lang="ts">
  import { Download } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import { download } from '../receipt/download';

  let asking = $state(false);

  function save(format: 'csv' | 'xlsx') {
    asking = false;
    return download(`${t('nav-customers')}.${format}`, () =>
      ask(api.GET('/v1/customers/export', { params: { query: { format } }, parseAs: 'blob' })),
    );
  }
</script>

<button class="button" onclick={() => (asking = true)}><Download size={18} />{t('catalogue-export')}</button>

{#if asking}
  <Dialog title={t('catalogue-export')} onclose={() => (asking = false)}>
    <p class="muted">{t('customers-export-hint')}</p>
    <button class="button primary" onclick={() => save('xlsx')}>{t('catalogue-format-xlsx')}</button>
    <button class="button" onclick={() => save('csv')}>{t('catalogue-format-csv')}</button>
  </Dialog>
{/if}
