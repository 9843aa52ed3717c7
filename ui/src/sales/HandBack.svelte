<script lang="ts">
  import type { Schemas } from '../api/client';
  import { cannotPayBack, type Charge } from '../charges/charge';
  import { unsigned } from '../customers/wording';
  import { t } from '../i18n';
  import { balanceKindOf, tenderName } from '../sell/tenders';
  import { isLeftToCashier } from './refund-tenders';

  interface Props {
    payments: Schemas['Payment'][];
    /** Those that the payments go back to. */
    charges?: Charge[];
    tone: string;
  }
  let { payments, charges = [], tone }: Props = $props();
</script>

{#each payments as payment, at (at)}
  {const balanceKind = $derived(balanceKindOf(payment))}
  {const amount = $derived(unsigned(payment.amount))}
  {const charge = $derived(charges.find(({ id }) => id === payment.charge_id))}
  {#if charge && cannotPayBack(charge)}
    <p class="note bad">{t('refund-charge-stuck', { amount, means: tenderName(payment) })} {charge.message}</p>
  {:else if charge?.paybacks.some(({ state }) => state === 'by_hand')}
    <p class="note plain">{charge.message}</p>
  {:else if payment.charge_id}
    <p class="note {tone}">{t('refund-hand-back-charge', { amount, means: tenderName(payment) })}</p>
  {:else}
    <p class="note {isLeftToCashier(payment) ? 'warn' : tone}">
      {t(`refund-hand-back-${balanceKind ?? payment.method}`, { amount })}
      {#if payment.kind && !balanceKind}({tenderName(payment)}){/if}
      {#if isLeftToCashier(payment)}{t('refund-by-hand')}{/if}
    </p>
  {/if}
{/each}
