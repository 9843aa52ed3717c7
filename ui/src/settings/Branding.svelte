<script lang="ts">
  import { base64Of } from '../api/base64';
  import { api, ask, Refusal } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { draft } from '../kit/draft.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Picture from '../receipt/Picture.svelte';
  import { attempt } from '../shell/toast.svelte';
  import RuleSwitch from './RuleSwitch.svelte';

  /** What fits in a request once it is in Base64. */
  const LARGEST_LOGO_BYTES = 750_000;

  let picker = $state<HTMLInputElement>();
  const loaded = remote(() => ask(api.GET('/v1/branding')));
  const logo = $derived(loaded.value?.logo);
  const form = draft(() => loaded.value && { header: loaded.value.header, footer: loaded.value.footer });

  const save = () => form.save((body) => ask(api.PATCH('/v1/branding', { body })));

  async function setLogo(file?: File) {
    if (file && file.size > LARGEST_LOGO_BYTES) throw new Refusal(t('branding-too-large'), 'body_too_large');
    await ask(api.PATCH('/v1/branding', { body: { logo: file ? await base64Of(file) : '' } }));
    if (picker) picker.value = '';
  }
</script>

<div class="card stack"><RuleSwitch rule="asks_before_printing" /><RuleSwitch rule="offers_whatsapp" /></div>
<Loaded from={loaded}>
  <div class="card stack">
    <h2>{t('branding-logo')}</h2>
    {#if logo}
      <Picture picture={logo} label={t('receipt-logo')} width="{logo.width}px" />
    {:else}
      <p class="muted">{t('branding-logo-hint')}</p>
    {/if}
    <input
      hidden
      type="file"
      accept="image/png,image/jpeg"
      bind:this={picker}
      onchange={() => picker?.files?.[0] && attempt(() => setLogo(picker?.files?.[0]))}
    />
    <div class="actions">
      {#if logo}<button class="button quiet danger" onclick={() => attempt(setLogo)}>
          {t('common-remove')}
        </button>{/if}
      <button class="button" onclick={() => picker?.click()}>{t('branding-choose')}</button>
    </div>
  </div>
  <div class="card">
    <Form submit={t('common-save')} done={t('common-saved')} onsubmit={save}>
      {#if form.values}
        <label class="field">
          <span>{t('branding-header')}</span><textarea rows="2" bind:value={form.values.header}></textarea>
        </label>
        <label class="field">
          <span>{t('branding-footer')}</span><textarea rows="2" bind:value={form.values.footer}></textarea>
        </label>
      {/if}
    </Form>
  </div>
</Loaded>
