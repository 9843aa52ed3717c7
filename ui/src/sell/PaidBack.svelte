<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { balanceKindOf, tenderName } from './tenders';

  interface Props {
    payments: Schemas['Payment'][];
    /** Until it is, nothing tells the cashier to hand anything over, or they might do so twice. */
    isRecorded: boolean;
  }
  let { payments, isRecorded }: Props = $props();
</script>

{#each payments as payment, at (at)}
  {const kind = $derived(balanceKindOf(payment))}
  {const way = $derived(
    kind === 'account' || kind === 'gift_card' ? kind : payment.charge_id ? 'charge' : payment.method,
  )}
  <p class="way">{isRecorded ? t(`swap-back-${way}`) : t('swap-back-as', { tender: tenderName(payment) })}</p>
  <p class={['figure amount', { several: payments.length > 1 }]}>{money(payment.amount.replace('-', ''))}</p>
{/each}

<style>
  .way {
    color: var(--warn);
    font-size: 22px;
    font-weight: 700;
    line-height: 1.25;
  }
  .amount {
    font-size: clamp(64px, 8vw, 112px);
    font-weight: 700;
    letter-spacing: -0.04em;
    line-height: 1.1;
  }
  .several {
    margin-bottom: 10px;
    font-size: 44px;
  }
</style>
