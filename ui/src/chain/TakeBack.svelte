<script lang="ts">
  import { api, ask, refusal, Refusal, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import CustomerFields from '../regime/CustomerFields.svelte';
  import ReturnedLines from '../sales/ReturnedLines.svelte';
  import { shop } from '../shell/shop.svelte';

  /** After these, that return will never be made. */
  const NEVER_MADE = ['return_withdrawn', 'return_refused'];

  interface Props {
    sale: Schemas['SaleElsewhere'];
    oncredited: (code: string) => void;
    onclose: () => void;
  }
  let { sale, oncredited, onclose }: Props = $props();
  let quantities = $state<string[]>([]);
  let restock = $state(true);
  let customer = $state<Schemas['Customer']>({ tax_id: '' });

  const newId = () =>
    [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  /** Asking again under it, after the other shop was slow, refunds nothing twice. */
  let id = newId();

  function startAfresh(thrown: unknown): never {
    if (NEVER_MADE.includes(refusal(thrown).code)) id = newId();
    throw thrown;
  }

  async function takeBack() {
    const items = quantities.flatMap((quantity, line) => (Number(quantity) > 0 ? [{ line, quantity }] : []));
    if (items.length === 0) throw new Refusal(t('refund-choose'), 'nothing_chosen');
    const body = { id, sale_id: sale.id, items, restock, customer: customer.tax_id ? customer : undefined };
    oncredited((await ask(api.POST('/v1/office/returns', { body })).catch(startAfresh)).code);
  }
</script>

<Dialog title={t('refund-title', { number: sale.number })} {onclose} wide>
  <p class="muted">{sale.shop.name} · {dateTime(sale.sold_at)} · {money(sale.total)}</p>
  {#if sale.items.some(({ refundable }) => refundable !== '0')}
    <Form submit={t('elsewhere-give-voucher')} onsubmit={takeBack}>
      <ReturnedLines {sale} bind:quantities />
      <label class="tick"><input type="checkbox" bind:checked={restock} />{t('refund-restock')}</label>
      {#if shop.status?.uses.goods_invoices}
        <h3>{t('return-recipient')}</h3>
        <div class="fields"><CustomerFields bind:customer isInvoiced mayStayBlank /></div>
      {/if}
      <p class="note plain">{t('elsewhere-hint', { name: sale.shop.name })}</p>
    </Form>
  {:else}
    <p class="note warn">{t('elsewhere-all-refunded')}</p>
  {/if}
</Dialog>
