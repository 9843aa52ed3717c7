<script lang="ts">
  import { CircleCheck, Hourglass } from '@lucide/svelte';
  import { api, ask, byId, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Receipt from '../receipt/Receipt.svelte';
  import DocumentNotes from '../sales/DocumentNotes.svelte';
  import { tenderName } from './tenders';

  let { sold, onnext }: { sold: Transaction; onnext: () => void } = $props();

  const latest = remote(() => ask(api.GET('/v1/transactions/{id}', byId(sold.id))));
  const sale = $derived(latest.value ?? sold);
  const inCash = $derived(sale.payments.some(({ method }) => method === 'cash'));
  const summary = $derived(
    [
      `${t('sell-total')} ${money(sale.total)}`,
      ...sale.payments.map((payment) => `${tenderName(payment)} ${money(payment.amount)}`),
    ].join(' · '),
  );
  const stamped = $derived(sale.paper === 'stamped');
  const isFinal = $derived(stamped || sale.paper === 'issued');
  const result = $derived.by(() => {
    if (sale.status === 'cancelled') return 'cancelled';
    if (sale.paper === 'issued') return 'issued';
    if (sale.paper === 'voucher') return 'voucher';
    if (stamped) return sale.outcome === 'stamped' ? 'stamped' : 'stamped_late';
    if (sale.cause === 'disputed' && !sale.paper) return 'disputed';
    const cause = sale.document.state === 'rejected' ? 'rejected' : 'offline';
    const paper = sale.paper === 'provisional' ? 'provisional' : 'pending';
    return `${paper}_${cause}` as const;
  });
</script>

<div class="outcome">
  <section class="card" aria-label={t('outcome-label')}>
    <div class="change">
      <p class="muted">{inCash ? t('outcome-change-due') : t('outcome-paid')}</p>
      <p class="figure amount">{money(inCash ? sale.change : sale.total)}</p>
      <p class="muted">{summary}</p>
    </div>
    <div class="note {isFinal ? 'good' : 'warn'}" role="status">
      {#if isFinal}<CircleCheck size={28} />{:else}<Hourglass size={28} />{/if}
      <div>
        <h2>{t(`outcome-result-${result}`)}</h2>
        <p>{t(`outcome-result-${result}-hint`)}</p>
        <code>{sale.document.number}{stamped ? ` · ${sale.document.stamp}` : ''}</code>
      </div>
    </div>
    {#if isFinal}<DocumentNotes {sale} />{/if}
    <button class="button primary large" onclick={onnext}>{t('outcome-next')} <kbd>Esc</kbd></button>
    <p class="muted small hint">{t('outcome-next-hint')}</p>
  </section>
  <Receipt {sale} />
</div>

<style>
  .outcome {
    display: flex;
    flex: 1;
    gap: 16px;
    min-height: 0;
    padding-bottom: 16px;
  }
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    padding: 24px 24px 16px;
  }
  .change {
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
  .note {
    display: flex;
    gap: 14px;
    padding: 16px;
  }
  code {
    display: block;
    margin-top: 6px;
  }
  .hint {
    text-align: center;
  }
</style>
