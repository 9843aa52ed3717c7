<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';

  let { computer, onclose }: { computer: Schemas['Computer']; onclose: () => void } = $props();
  let url = $state(untrack(() => computer.address ?? ''));

  const call = () => ask(api.PUT('/v1/computers/{id}/address', { ...byId(computer.id), body: { url } }));
</script>

<Dialog title={t('whereabouts-title', { computer: computer.name })} {onclose}>
  <Form
    submit={t('whereabouts-confirm')}
    done={t('whereabouts-done', { computer: computer.name })}
    onsubmit={() => call().then(onclose)}
  >
    <p class="muted">{t('whereabouts-hint')}</p>
    <label class="field">
      <span>{t('listener-address')}</span><input bind:value={url} required placeholder="192.168.1.20:8640" />
    </label>
  </Form>
</Dialog>
