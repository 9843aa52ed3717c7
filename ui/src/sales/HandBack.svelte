<script lang="ts">
  import type { Schemas } from '../api/client';
  import { unsigned } from '../customers/wording';
  import { t } from '../i18n';
  import { balanceKindOf, tenderName } from '../sell/tenders';

  let { payments, tone }: { payments: Schemas['Payment'][]; tone: string } = $props();
</script>

{#each payments as payment, at (at)}
  {const balanceKind = $derived(balanceKindOf(payment))}
  <p class="note {tone}">
    {t(`refund-hand-back-${payment.charge_id ? 'charge' : (balanceKind ?? payment.method)}`, {
      amount: unsigned(payment.amount),
    })}
    {#if payment.kind && !balanceKind}({tenderName(payment)}){/if}
  </p>
{/each}
