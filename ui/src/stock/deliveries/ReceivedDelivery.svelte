<script lang="ts">
  import { Download, Tags } from '@lucide/svelte';
  import { api, ask, byId, type Schemas } from '../../api/client';
  import { t } from '../../i18n';
  import { dateTime, money, unitCost } from '../../i18n/format';
  import Pager from '../../kit/Pager.svelte';
  import Table from '../../kit/Table.svelte';
  import { download } from '../../receipt/download';
  import { amountOf } from '../amounts';
  import Heading from '../Heading.svelte';
  import { nameOf, titleOf } from './delivery';
  import PriceSuggestions from './PriceSuggestions.svelte';

  const PAGE = 100;

  let { receipt }: { receipt: Schemas['GoodsReceipt'] } = $props();
  let offset = $state(0);
  const detail = $derived(
    t('delivery-received-by', { time: dateTime(receipt.received_at ?? ''), name: receipt.received_by ?? '' }),
  );

  const saveInvoice = () =>
    download(`${t('delivery-invoice-file-name')}-${receipt.reference.replace(/\D+/g, '-')}.xml`, () =>
      ask(api.GET('/v1/goods-receipts/{id}/invoice', { ...byId(receipt.id), parseAs: 'blob' })),
    );
</script>

<Heading list="deliveries" title={titleOf(receipt)} {detail}>
  {#if receipt.invoice_total}
    <button class="button" onclick={saveInvoice}><Download size={18} />{t('delivery-save-invoice')}</button>
  {/if}
  <a class="button" href="#/stock/labels/{receipt.id}"><Tags size={18} />{t('room-tab-labels')}</a>
</Heading>
<PriceSuggestions lines={receipt.lines} />
<Table
  label={t('delivery-goods')}
  headings={[t('catalogue-product'), t('room-quantity'), t('room-unit-cost'), t('room-cost')]}
>
  {#each receipt.lines.slice(offset, offset + PAGE) as line (line.number)}
    <tr>
      <th scope="row">{nameOf(line)}</th>
      <td>{amountOf(line.product, line.quantity)}</td>
      <td>{line.unit_cost ? unitCost(line.unit_cost) : '–'}</td>
      <td>{line.cost ? money(line.cost) : '–'}</td>
    </tr>
  {/each}
  <tr><th scope="row" colspan="3"><b>{t('reports-total')}</b></th><td><b>{money(receipt.cost)}</b></td></tr>
</Table>
<Pager list={{ total: receipt.lines.length, limit: PAGE }} bind:offset />
