<script lang="ts">
  import type { Schemas } from '../api/client';
  import type { Remote } from '../api/remote.svelte';
  import { unsigned } from '../customers/wording';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { balanceKindOf } from '../sell/tenders';
  import HandBack from './HandBack.svelte';
  import { isLeftToCashier } from './refund-tenders';

  interface Props {
    /** Until the form is complete, only the amount is known, and what must lower a debt. */
    quote: Remote<(Schemas['RefundQuote'] & { isComplete: boolean }) | undefined>;
    charges: Schemas['Charge'][];
  }
  let { quote, charges }: Props = $props();
  const known = $derived(quote.error ? undefined : quote.value);
  const booked = $derived(known?.payments.find(balanceKindOf));
</script>

<p class="note {quote.error ? 'warn' : 'plain'}" role="status">
  {quote.error ??
    (known ? t(booked ? 'refund-comes-to' : 'refund-owed', { amount: money(known.amount) }) : t('refund-choose'))}
</p>
{#if known?.isComplete}
  {#if booked || known.payments.length > 1 || known.payments.some((one) => one.charge_id || isLeftToCashier(one))}<HandBack
      payments={known.payments}
      {charges}
      tone="plain"
    />{/if}
{:else if booked}
  <p class="note warn">{t('refund-lowers-debt', { amount: unsigned(booked.amount) })}</p>
{/if}
