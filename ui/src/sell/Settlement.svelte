<script lang="ts">
  import type { Transaction } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import BalancesLeft from './BalancesLeft.svelte';
  import PaidBack from './PaidBack.svelte';
  import { balanceKindOf, tenderName } from './tenders';

  let { sale }: { sale: Transaction } = $props();

  const headline = $derived.by(() => {
    const [only, ...others] = sale.payments.filter((payment) => balanceKindOf(payment) !== 'exchange');
    if (sale.payments.some(({ method }) => method === 'cash'))
      return { label: t('outcome-change-due'), amount: sale.change };
    if (!only && sale.exchange) return { label: t('swap-even'), amount: '0' };
    if (!only || others.length > 0) return { label: t('outcome-paid'), amount: sale.total };
    return {
      label: balanceKindOf(only) === 'account' ? t('outcome-on-account') : t('outcome-paid'),
      amount: only.amount,
    };
  });
  const summary = $derived(
    [
      `${t('sell-total')} ${money(sale.total)}`,
      ...sale.payments.map((payment) => `${tenderName(payment)} ${money(payment.amount)}`),
    ].join(' · '),
  );
</script>

<div>
  {#if sale.exchange?.paid_back.length}
    <PaidBack payments={sale.exchange.paid_back} isRecorded />
  {:else}
    <p class="muted">{headline.label}</p>
    <p class="figure amount">{money(headline.amount)}</p>
  {/if}
  <p class="muted">{summary}</p>
  <BalancesLeft {sale} />
</div>

<style>
  div {
    margin: auto 0;
    font-size: 18px;
    text-align: center;
  }
  .amount {
    font-size: clamp(64px, 9vw, 128px);
    font-weight: 700;
    letter-spacing: -0.04em;
    line-height: 1.1;
  }
</style>
