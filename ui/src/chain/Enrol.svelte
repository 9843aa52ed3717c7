<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Matching from './Matching.svelte';

  let { onenrolled }: { onenrolled: () => Promise<void> } = $props();
  let body = $state({ address: '', code: '' });
  let preview = $state.raw<Schemas['EnrolmentPreview']>();

  const look = async () => (preview = await ask(api.POST('/v1/office/preview', { body })));
  const enrol = () => ask(api.PUT('/v1/office', { body })).then(onenrolled);
</script>

<div class="card">
  <Form submit={t('chain-preview')} onsubmit={look}>
    <p class="muted">{t('chain-enrol-hint')}</p>
    <div class="fields">
      <label class="field">
        <span>{t('chain-address')}</span>
        <input bind:value={body.address} required inputmode="url" autocomplete="off" placeholder="https://" />
      </label>
      <label class="field">
        <span>{t('chain-code')}</span><input bind:value={body.code} required autocomplete="off" spellcheck="false" />
      </label>
    </div>
  </Form>
</div>

{#if preview}
  <Dialog title={t('chain-enrol-title', { name: preview.chain_name })} onclose={() => (preview = undefined)} wide>
    <Form submit={t('chain-enrol')} done={t('chain-enrolled')} onsubmit={enrol}><Matching {preview} /></Form>
  </Dialog>
{/if}
