<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Tray from '../receipt/Tray.svelte';

  let { id, onclose }: { id: string; onclose: () => void } = $props();
  const preview = remote(() => ask(api.GET('/v1/customers/{id}/statement/preview', byId(id))));
  const pdf = (format: 'pdf' | 'pdf_a4') =>
    ask(api.GET('/v1/customers/{id}/statement', { params: { path: { id }, query: { format } }, parseAs: 'blob' }));
</script>

<Dialog title={t('account-statement')} {onclose}>
  <div>
    <Tray label={t('account-statement')} name={t('account-statement')} {preview} job={{ customer_id: id }} {pdf} />
  </div>
</Dialog>

<style>
  div {
    display: flex;
    justify-content: center;
    height: min(560px, 100vh - 180px);
  }
</style>
