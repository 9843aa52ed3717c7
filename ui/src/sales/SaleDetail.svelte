<script lang="ts">
  import { ArrowLeft, FileDown } from '@lucide/svelte';
  import { untrack } from 'svelte';
  import { api, ask, byId } from '../api/client';
  import { isOffice } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import ChargeRow from '../charges/ChargeRow.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import { download } from '../receipt/download';
  import Receipt from '../receipt/Receipt.svelte';
  import Dealings from './Dealings.svelte';
  import DocumentNotes from './DocumentNotes.svelte';
  import Documents from './Documents.svelte';
  import HandBack from './HandBack.svelte';
  import { takeVouchersOf } from './just-refunded';
  import Particulars from './Particulars.svelte';
  import StatusBadge from './StatusBadge.svelte';
  import Timeline from './Timeline.svelte';
  import Vouchers from './Vouchers.svelte';

  let { id }: { id: string } = $props();
  let justCredited = $state.raw(untrack(() => takeVouchersOf(id)));
  const history = remote(() =>
    Promise.all([
      ask(api.GET('/v1/transactions/{id}', byId(id))),
      ask(api.GET('/v1/transactions/{id}/timeline', byId(id))),
    ]),
  );

  const exportEvidence = (number: string) =>
    download(t('sales-evidence-file', { number }), () =>
      ask(api.GET('/v1/transactions/{id}/evidence', { ...byId(id), parseAs: 'blob' })),
    );
</script>

<div class="detail">
  <Loaded from={history}>
    {#snippet children([sale, timeline])}
      <div class="stack story">
        <div class="row wrap">
          <a class="button icon" href="#/sales" aria-label={t('sales-back')}><ArrowLeft size={20} /></a>
          <h1 class="figure">{sale.document.number}</h1>
          <StatusBadge {sale} />
          <b class="figure grow total">{money(sale.total)}</b>
        </div>
        <p class="muted">
          {#if isOffice}<b>{sale.kept_by}</b> ·{/if}
          {dateTime(sale.sold_at)}{sale.time_is_estimate ? t('sales-estimated') : ''} · {sale.sold_by} · {t(
            'sales-policy-version',
            { version: sale.policy_version },
          )}
        </p>
        {#if sale.queue_entry?.last_error}
          <p class="note {sale.queue_entry.status === 'dead' ? 'bad' : 'warn'}">{sale.queue_entry.last_error}</p>
        {/if}
        <DocumentNotes {sale} />
        {#if sale.refund_of && !sale.reversal}<HandBack
            payments={sale.payments}
            charges={sale.charges}
            tone="good"
          />{/if}
        {#if sale.exchange && !sale.reversal}<HandBack payments={sale.exchange.paid_back} tone="plain" />{/if}
        {#if !isOffice}<Vouchers vouchers={sale.vouchers.length > 0 ? sale.vouchers : justCredited} />{/if}
        <div class="row wrap">
          {#if !isOffice}<Dealings {sale} oncredited={(vouchers) => (justCredited = vouchers)} />{/if}
          <button class="button" onclick={() => exportEvidence(sale.document.number)}>
            <FileDown size={18} />{t('sales-evidence')}
          </button>
          {#if sale.refund_of}<a class="button" href="#/sales/{sale.refund_of}">{t('refund-original')}</a>{/if}
          {#if sale.exchange}<a class="button" href="#/sales/{sale.exchange.refund_id}">
              {t('exchange-returned')}
            </a>{/if}
          {#each sale.refunds as refund, at (refund)}<a class="button" href="#/sales/{refund}">
              {t('refund-numbered', { count: at + 1 })}
            </a>{/each}
        </div>
        {#if sale.charges.length > 0 && !isOffice}
          <ul class="card flush divided" aria-label={t('settings-tab-payments')}>
            {#each sale.charges as charge (charge.id)}<ChargeRow {charge} linksToSale={false} />{/each}
          </ul>
        {/if}
        <Particulars {sale} />
        {#if sale.documents.length > 1}<Documents {sale} />{/if}
        <Timeline {sale} {timeline} />
      </div>
      <Receipt {sale} />
    {/snippet}
  </Loaded>
</div>

<style>
  .detail {
    display: flex;
    gap: 16px;
    height: 100%;
    padding: 16px 16px 16px 20px;
  }
  .story {
    flex: 1;
    grid-auto-rows: max-content;
    padding: 4px;
    overflow-y: auto;
  }
  .total {
    flex: 1 0 auto;
    font-size: 22px;
    text-align: right;
  }
  @media (max-width: 700px) {
    .detail {
      display: grid;
      grid-auto-rows: max-content;
      padding: 8px;
      overflow-y: auto;
    }
  }
</style>
