<script lang="ts">
  import { CircleCheck, Hourglass, Printer } from '@lucide/svelte';
  import { api, ask, byId, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Receipt from '../receipt/Receipt.svelte';
  import Send from '../receipt/Send.svelte';
  import DocumentNotes from '../sales/DocumentNotes.svelte';
  import { shop } from '../shell/shop.svelte';
  import { attempt } from '../shell/toast.svelte';
  import Settlement from './Settlement.svelte';
  import { till } from './till.svelte';

  let { sold, onnext }: { sold: Transaction; onnext: () => void } = $props();

  const latest = remote(() => ask(api.GET('/v1/transactions/{id}', byId(sold.id))));
  const sale = $derived(latest.value ?? sold);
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

  const asksToPrint = $derived(isFinal && shop.status?.uses.asks_before_printing && shop.status.printer.condition);
  const print = () =>
    attempt(() => ask(api.POST('/v1/print-jobs', { body: { transaction_id: sold.id } })), t('receipt-sent'));

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'F4' || !asksToPrint || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    void print();
  }
</script>

<svelte:window {onkeydown} />

<div class="outcome">
  <section class="card" aria-label={t('outcome-label')}>
    <Settlement {sale} />
    <div class="note {isFinal ? 'good' : 'warn'}" role="status">
      {#if isFinal}<CircleCheck size={28} />{:else}<Hourglass size={28} />{/if}
      <div>
        <h2>{t(`outcome-result-${result}`)}</h2>
        <p>{asksToPrint ? t('outcome-ask-to-print') : t(`outcome-result-${result}-hint`)}</p>
        <code>{sale.document.number}{stamped ? ` · ${sale.document.stamp}` : ''}</code>
      </div>
    </div>
    {#if isFinal}<DocumentNotes {sale} />{/if}
    {#each sold.vouchers as { code } (code)}
      <button class="button" onclick={() => till.open({ kind: 'giftCard', code })}>{t('takeback-show-voucher')}</button>
    {/each}
    {#if asksToPrint}
      <button class="button large" onclick={print}><Printer />{t('outcome-print')} <kbd>F4</kbd></button>
    {/if}
    <div class="row send"><Send {sale} /></div>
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
    overflow-y: auto;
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
  .send > :global(.button) {
    flex: 1;
  }
  .hint {
    text-align: center;
  }
</style>
