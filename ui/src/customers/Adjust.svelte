<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { standingOf } from './wording';

  let { customer, onclose }: { customer: Schemas['ListedCustomer']; onclose: () => void } = $props();
  let seen = untrack(() => customer.balance);
  let side = $state<'debt' | 'credit'>(Number(seen) < 0 ? 'credit' : 'debt');
  let amount = $state('');
  let reason = $state('');

  async function adjust() {
    // It sets the balance, which would wipe out a sale or a payment made meanwhile.
    if (seen !== customer.balance) {
      seen = customer.balance;
      throw new Refusal(t('account-adjust-overtaken'), 'overtaken');
    }
    const body = { balance: side === 'credit' && Number(amount) > 0 ? `-${amount}` : amount, reason };
    await ask(api.POST('/v1/customers/{id}/adjustments', { ...byId(customer.id), body }));
    onclose();
  }
</script>

<Dialog title={t('account-adjust')} {onclose}>
  <Form submit={t('common-save')} onsubmit={adjust}>
    <p class="muted">{t('account-adjust-hint')}</p>
    <p class="note plain">{customer.name} · {standingOf(customer.balance).words}</p>
    <div class="row">
      {#each ['debt', 'credit'] as const as one (one)}
        <button type="button" class="button grow" aria-pressed={side === one} onclick={() => (side = one)}>
          {t(`account-side-${one}`)}
        </button>
      {/each}
    </div>
    <NumberField
      label={t(`account-new-${side}`)}
      kind="money"
      bounds={{ replaces: true }}
      required
      bind:value={amount}
    />
    <label class="field">
      <span>{t('reverse-reason')}</span><input bind:value={reason} required maxlength="500" />
    </label>
  </Form>
</Dialog>
