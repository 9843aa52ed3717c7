<script lang="ts">
  import type { Schemas } from '../api/client';
  import { unsigned } from '../customers/wording';
  import { t } from '../i18n';
  import { tenderName } from '../sell/tenders';
  import { bookKindOf } from './tender-kinds';

  let { payments, tone }: { payments: Schemas['Payment'][]; tone: string } = $props();
</script>

{#each payments as payment, at (at)}
  {const bookKind = $derived(bookKindOf(payment))}
  <p class="note {tone}">
    {t(`refund-hand-back-${bookKind ?? payment.method}`, { amount: unsigned(payment.amount) })}
    {#if payment.kind && !bookKind}({tenderName(payment)}){/if}
  </p>
{/each}
