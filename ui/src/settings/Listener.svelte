<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { attempt } from '../shell/toast.svelte';

  let { url = $bindable() }: { url: string | undefined } = $props();
  let options = $state<Schemas['Listen']>({ address: '127.0.0.1:8640', behind_proxy: false });
  const listener = remote(async () => {
    const loaded = await ask(api.GET('/desktop/listener'));
    url = loaded.url ?? undefined;
    if (loaded.settings) options = loaded.settings;
    return loaded;
  }, once);

  async function start() {
    const file = (path?: string | null) => (!options.self_signed && path?.trim()) || null;
    const body = { ...options, tls_cert: file(options.tls_cert), tls_key: file(options.tls_key) };
    await ask(api.PUT('/desktop/listener', { body }));
    listener.reload();
  }

  const stop = () => attempt(() => ask(api.DELETE('/desktop/listener')).then(listener.reload));
</script>

<Loaded from={listener}>
  {#snippet children({ settings, error })}
    <div class="card">
      <Form submit={settings ? t('common-save') : t('listener-on')} onsubmit={start}>
        <h2>{t('listener-title')}</h2>
        <p class="note {error ? 'bad' : url ? 'good' : 'plain'}">
          {error ?? (url ? t('listener-listening', { url }) : t('listener-is-off'))}
        </p>
        <p class="muted">{t('listener-hint')}</p>
        <div class="fields">
          <label class="field">
            <span>{t('listener-address')}</span><input bind:value={options.address} required />
          </label>
          {#if !options.self_signed}<label class="field">
              <span>{t('listener-cert')}</span><input bind:value={options.tls_cert} />
            </label>
            <label class="field"><span>{t('listener-key')}</span><input bind:value={options.tls_key} /></label>{/if}
        </div>
        <label class="tick">
          <input type="checkbox" bind:checked={options.self_signed} />{t('listener-self-signed')}
        </label>
        <label class="tick"><input type="checkbox" bind:checked={options.behind_proxy} />{t('listener-proxy')}</label>
        {#snippet others()}
          {#if settings}<button type="button" class="button" onclick={stop}>{t('listener-off')}</button>{/if}
        {/snippet}
      </Form>
    </div>
  {/snippet}
</Loaded>
