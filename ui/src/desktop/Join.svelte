<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import { loadServer, server } from './server.svelte';

  let url = $state(server.url ?? '');
  let code = $state('');

  async function join() {
    await ask(api.PUT('/desktop/server', { body: { url, code } }));
    await loadServer();
    await shop.enter();
  }
</script>

<Form submit={t('computer-join')} onsubmit={join}>
  <p class="muted">{t('computer-join-hint')}</p>
  <label class="field">
    <span>{t('computer-address')}</span><input bind:value={url} required placeholder="https://192.168.1.20:8640" />
  </label>
  <label class="field"><span>{t('pairing-code')}</span><input bind:value={code} required autocomplete="off" /></label>
</Form>
