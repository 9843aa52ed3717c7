<script lang="ts">
  import { api, ask, type Refusal } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Keypad from '../kit/Keypad.svelte';
  import { till, type Payment } from './till.svelte';

  let { why, payments, onclose }: { why: Refusal; payments: Payment[]; onclose: () => void } = $props();
  let approving = $state(false);
  let pin = $state('');

  const policy = remote(() => ask(api.GET('/v1/policy')));
  // The amounts as the ledger read them: what was typed may be "20,00".
  const paid = remote(
    async () =>
      why.transaction?.payments ?? (await ask(api.POST('/v1/basket/tender', { body: { payments } }))).payments,
  );
  const cause = $derived(why.code === 'rejected' || why.code === 'queue_full' ? why.code : 'offline');
  const mayApprove = $derived(cause === 'queue_full' && policy.value?.on_queue_full === 'ask_manager');

  async function approve() {
    const typed = pin;
    pin = '';
    if (till.basket) await till.pay(till.basket.id, payments, typed);
  }
</script>

{#if approving}
  <Dialog title={t.blocked.approve} onclose={() => (approving = false)} locked={till.paying}>
    <Form submit={t.blocked.allow} onsubmit={approve}><Keypad label={t.blocked.pin} secret bind:value={pin} /></Form>
  </Dialog>
{:else}
  <Dialog title={t.blocked.title} {onclose}>
    <p class="note bad">
      {t.blocked.because[cause]}
      {#if cause === 'rejected'}{why.transaction?.document.error_message}{/if}
    </p>
    {#each paid.value ?? [] as payment, at (at)}
      <p class="back">{t.blocked.handBack[payment.method](money(payment.amount))}</p>
    {/each}
    <p class="muted">{t.blocked.next}</p>
    <div class="actions">
      {#if mayApprove}<button class="button" onclick={() => (approving = true)}>{t.blocked.approve}</button>{/if}
      <button class="button primary" onclick={onclose}>{t.blocked.toBasket}</button>
    </div>
  </Dialog>
{/if}

<style>
  .back {
    font-size: 24px;
    font-weight: 700;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
</style>
