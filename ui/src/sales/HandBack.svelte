<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { tenderName } from '../sell/tenders';

  let { payments, tone }: { payments: Schemas['Payment'][]; tone: string } = $props();
</script>

{#each payments as payment, at (at)}
  <p class="note {tone}">
    {t(`refund-hand-back-${payment.method}`, { amount: money(payment.amount.replace('-', '')) })}
    {#if payment.kind}({tenderName(payment)}){/if}
  </p>
{/each}
