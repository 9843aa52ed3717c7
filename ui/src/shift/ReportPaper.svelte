<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Tray from '../receipt/Tray.svelte';

  let { id }: { id: string } = $props();
  const preview = remote(() => ask(api.GET('/v1/reports/{id}/preview', byId(id))), once);
  const pdf = (format: 'pdf' | 'pdf_a4') =>
    ask(api.GET('/v1/reports/{id}/paper', { params: { path: { id }, query: { format } }, parseAs: 'blob' }));
</script>

<Tray label={t('shift-report')} {preview} job={{ report_id: id }} {pdf} />
