<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import HandBack from '../sales/HandBack.svelte';
  import { unsigned } from './wording';

  let { movement, onclose }: { movement: Schemas['BalanceMovement']; onclose: () => void } = $props();
  let stage = $state<'asking' | 'sending' | 'done'>('asking');
  const what = $derived(movement.kind === 'payment' ? 'payment' : 'card');

  async function cancel() {
    stage = 'sending';
    await ask(api.POST('/v1/balance-movements/{id}/cancel', byId(movement.id))).finally(() => (stage = 'asking'));
    stage = 'done';
  }
</script>

<Dialog title={t(`movement-undo-${what}`)} {onclose} locked={stage === 'sending'}>
  {#if stage === 'done'}
    <div class="stack" role="status">
      <p>{t(`movement-undone-${what}`)}</p>
      <HandBack payments={movement.payments} tone="good" />
    </div>
    <div class="actions">
      <button class="button primary" onclick={onclose} {@attach (button) => button.focus()}>{t('common-done')}</button>
    </div>
  {:else}
    <Form submit={t(`movement-undo-${what}`)} onsubmit={cancel}>
      <p>{t(`movement-warning-${what}`, { amount: unsigned(movement.amount), at: dateTime(movement.at) })}</p>
    </Form>
  {/if}
</Dialog>
