<script lang="ts">
  import { base64Of } from '../api/base64';
  import { api, ask, Refusal, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Picture from '../receipt/Picture.svelte';
  import { attempt } from '../shell/toast.svelte';

  /** What fits in a request once it is in Base64. */
  const LARGEST_LOGO_BYTES = 750_000;

  let branding = $state<Schemas['Branding']>({ header: '', footer: '' });
  let picker = $state<HTMLInputElement>();
  const loaded = remote(async () => (branding = await ask(api.GET('/v1/branding'))));

  const save = () => ask(api.PATCH('/v1/branding', { body: { header: branding.header, footer: branding.footer } }));

  async function setLogo(file?: File) {
    if (file && file.size > LARGEST_LOGO_BYTES) throw new Refusal(t.branding.tooLarge, 'body_too_large');
    const logo = file ? await base64Of(file) : '';
    branding.logo = (await ask(api.PATCH('/v1/branding', { body: { logo } }))).logo;
    if (picker) picker.value = '';
  }
</script>

<Loaded from={loaded}>
  <div class="card stack">
    <h2>{t.branding.logo}</h2>
    {#if branding.logo}
      <Picture picture={branding.logo} label={t.receipt.logo} width="{branding.logo.width}px" />
    {:else}
      <p class="muted">{t.branding.logoHint}</p>
    {/if}
    <input
      hidden
      type="file"
      accept="image/png,image/jpeg"
      bind:this={picker}
      onchange={() => picker?.files?.[0] && attempt(() => setLogo(picker?.files?.[0]))}
    />
    <div class="actions">
      {#if branding.logo}<button class="button quiet danger" onclick={() => attempt(setLogo)}>
          {t.common.remove}
        </button>{/if}
      <button class="button" onclick={() => picker?.click()}>{t.branding.choose}</button>
    </div>
  </div>
  <div class="card">
    <Form submit={t.common.save} done={t.common.saved} onsubmit={save}>
      <label class="field">
        <span>{t.branding.header}</span><textarea rows="2" bind:value={branding.header}></textarea>
      </label>
      <label class="field">
        <span>{t.branding.footer}</span><textarea rows="2" bind:value={branding.footer}></textarea>
      </label>
    </Form>
  </div>
</Loaded>
