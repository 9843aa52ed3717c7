<script lang="ts">
  import { api, ask, byId, Refusal, type Schemas, type Transaction } from '../api/client';
  import { onBasketChangeToo, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { till } from '../sell/till.svelte';
  import { go } from '../shell/route.svelte';
  import { shop } from '../shell/shop.svelte';
  import { Returned } from './returned.svelte';
  import ReturnedLines from './ReturnedLines.svelte';
  import ReturnRecipient from './ReturnRecipient.svelte';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  const returned = new Returned(() => sale);
  let customer = $state<Schemas['Customer']>();
  const id = $derived(sale.id);
  const basket = remote(() => ask(api.GET('/v1/basket')), onBasketChangeToo);
  const quote = remote(async () => {
    // Any tender but cash, which is rounded.
    const body = { items: returned.items, method: 'other' as const };
    return body.items.length > 0
      ? ask(api.POST('/v1/transactions/{id}/refund-quote', { ...byId(id), body }))
      : undefined;
  });

  async function start() {
    const { items, restock } = returned;
    if (items.length === 0) throw new Refusal(t('exchange-nothing'), 'nothing_returned');
    await ask(api.PUT('/v1/basket/exchange', { body: { transaction_id: id, items, restock, customer } }));
    till.showsOutcome = false;
    go('sell');
  }
</script>

<Dialog title={t('exchange-from', { number: sale.document.number })} {onclose} wide>
  <Form submit={t('exchange-go-on')} onsubmit={start}>
    {#if returned.isOvertaken}<p class="note warn" role="alert">{t('refund-overtaken')}</p>{/if}
    <ReturnedLines {sale} bind:quantities={returned.quantities} />
    <label class="tick"><input type="checkbox" bind:checked={returned.restock} />{t('refund-restock')}</label>
    {#if shop.status?.uses.goods_invoices}
      <ReturnRecipient saleId={id} bind:customer otherwise={t('return-stays-owed')} />
    {/if}
    <p class="note {quote.error ? 'warn' : 'plain'}" role="status">
      {quote.error ?? (quote.value ? t('exchange-worth', { amount: money(quote.value.amount) }) : t('refund-choose'))}
    </p>
    {#if basket.value?.exchange}
      <p class="note warn">{t('exchange-under-way', { number: basket.value.exchange.number })}</p>
    {:else if basket.value?.lines.length}
      <p class="note warn">{t('exchange-basket-in-use', { total: money(basket.value.total) })}</p>
    {/if}
    {#snippet others()}
      <button type="button" class="button" onclick={returned.takeAll}>{t('refund-everything')}</button>
    {/snippet}
  </Form>
</Dialog>
