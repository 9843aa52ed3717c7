<script lang="ts">
  import { api, ask } from '../api/client';
  import { t } from '../i18n';
  import Choice from '../kit/Choice.svelte';
  import Form from '../kit/Form.svelte';
  import { shop } from '../shell/shop.svelte';
  import { loadServer, server } from './server.svelte';

  /** A computer that holds a shop can only be a screen of another. */
  let { isEmpty = false }: { isEmpty?: boolean } = $props();
  let url = $state(server.url ?? '');
  let code = $state('');
  let way = $state<'standing' | 'screen'>('standing');
  let isCopying = $state(false);
  const stands = $derived(isEmpty && way === 'standing');

  async function join() {
    const body = { url, code };
    isCopying = stands;
    const joined = stands ? ask(api.POST('/desktop/join', { body })) : ask(api.PUT('/desktop/server', { body }));
    await joined.finally(() => (isCopying = false));
    await loadServer();
    await shop.enter();
  }
</script>

<Form submit={t(stands ? 'computer-join-shop' : 'computer-join')} onsubmit={join}>
  <p class="muted">{t('computer-join-hint')}</p>
  <label class="field">
    <span>{t('computer-address')}</span><input bind:value={url} required placeholder="https://192.168.1.20:8640" />
  </label>
  <label class="field"><span>{t('pairing-code')}</span><input bind:value={code} required autocomplete="off" /></label>
  {#if isEmpty}
    <Choice
      legend={t('joining-way')}
      options={['standing', 'screen']}
      label={(option) => t(`joining-${option}`)}
      hint={(option) => t(`joining-${option}-hint`)}
      bind:value={way}
    />
  {/if}
  {#if isCopying}<p class="note plain" role="status">{t('joining-copying')}</p>{/if}
</Form>
