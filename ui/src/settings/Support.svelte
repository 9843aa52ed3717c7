<script lang="ts">
  import { api, ask } from '../api/client';
  import { host } from '../api/host';
  import { server } from '../desktop/server.svelte';
  import { t } from '../i18n';
  import { download } from '../receipt/download';

  const AS_FILE = { parseAs: 'blob' } as const;

  const ofThisComputer = () => ask(api.GET('/desktop/support-file', AS_FILE));
  const ofServer = () => ask(api.GET('/v1/support-file', AS_FILE));
  const save = (load: () => Promise<Blob>) =>
    download(`sello-support-${new Date().toISOString().slice(0, 10)}.zip`, load);
</script>

<div class="card stack">
  <p>{t('support-holds')}</p>
  <p class="muted">{t('support-lacks')}</p>
  <div class="row">
    <button class="button primary" onclick={() => save(host.isDesktop ? ofThisComputer : ofServer)}>
      {t('support-save')}
    </button>
    {#if server.url}<button class="button" onclick={() => save(ofServer)}>{t('support-save-server')}</button>{/if}
  </div>
</div>
