<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { tenderName, type Tender } from '../sell/tenders';
  import TakeMoney from './TakeMoney.svelte';

  interface Props {
    customer: Schemas['ListedCustomer'];
    /** Gets the sentence that says what was taken. */
    onpaid: (words: string) => void;
    onclose: () => void;
  }
  let { customer, onpaid, onclose }: Props = $props();
  let tender = $state<Tender>({ method: 'cash' });
  let amount = $state('');
  let reference = $state('');
  let busy = $state(false);
  const owed = $derived(Number(customer.balance) > 0 ? customer.balance : '0');

  async function pay() {
    const body = { ...tender, amount, reference: (tender.method !== 'cash' && reference) || undefined };
    busy = true;
    await ask(api.POST('/v1/customers/{id}/payments', { ...byId(customer.id), body })).finally(() => (busy = false));
    onpaid(t('account-paid', { amount: money(body.amount), tender: tenderName(body) }));
  }
</script>

<Dialog title={t('account-pay-title', { name: customer.name })} {onclose} locked={busy} wide>
  <Form submit={t('account-pay-confirm')} onsubmit={pay}>
    <TakeMoney label={t('account-owed')} due={owed} bind:tender bind:reference>
      <button type="button" class="button" onclick={() => (amount = owed)}>
        {t('account-pay-all', { amount: money(owed) })}
      </button>
      {#snippet entry()}
        <NumberField
          label={t('account-pay-amount')}
          kind="money"
          bounds={{ least: 0.01, usual: Infinity }}
          inputmode="none"
          required
          bind:value={amount}
        />
      {/snippet}
    </TakeMoney>
  </Form>
</Dialog>
