<script lang="ts">
  import type { Schemas, Transaction } from '../api/client';
  import { t } from '../i18n';
  import Send from '../receipt/Send.svelte';
  import Exchange from './Exchange.svelte';
  import Invoice from './Invoice.svelte';
  import Refund from './Refund.svelte';
  import SaleActions from './SaleActions.svelte';

  /** What the shop that made a sale can still do with it. */
  let { sale, oncredited }: { sale: Transaction; oncredited: (vouchers: Schemas['GiftCard'][]) => void } = $props();
  let open = $state<'refund' | 'exchange' | 'invoice'>();
  const onclose = () => (open = undefined);
</script>

{#if sale.items.some((item) => item.refundable !== '0')}
  <button class="button" onclick={() => (open = 'refund')}>{t('refund-action')}</button>
  <button class="button" onclick={() => (open = 'exchange')}>{t('exchange-action')}</button>
{/if}
{#if sale.may_invoice || sale.may_replace_invoice}
  <button class="button" onclick={() => (open = 'invoice')}>
    {t(sale.may_invoice ? 'documents-invoicing-action' : 'documents-replacing-action')}
  </button>
{/if}
<SaleActions {sale} onreversed={({ vouchers }) => oncredited(vouchers)} />
<Send {sale} />

{#if open === 'refund'}<Refund {sale} {onclose} />{/if}
{#if open === 'exchange'}<Exchange {sale} {onclose} />{/if}
{#if open === 'invoice'}<Invoice {sale} {onclose} />{/if}
