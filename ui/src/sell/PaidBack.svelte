<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { balanceKindOf } from './tenders';

  let { payments }: { payments: Pick<Schemas['Payment'], 'method' | 'kind' | 'amount'>[] } = $props();
</script>

{#each payments as payment, at (at)}
  {const kind = $derived(balanceKindOf(payment))}
  <p class="way">{t(`swap-back-${kind === 'account' || kind === 'gift_card' ? kind : payment.method}`)}</p>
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
    font-size: 44px;
  }
</style>
