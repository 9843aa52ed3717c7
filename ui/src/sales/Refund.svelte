<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import { isUnderWay } from '../input/gestures';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { METHODS, tenderName } from '../sell/tenders';
  import { go } from '../shell/route.svelte';
  import HandBack from './HandBack.svelte';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  let quantities = $state<string[]>([]);
  let method = $state<Schemas['Method'] | 'as_paid'>('as_paid');
  let restock = $state(true);

  const id = $derived(sale.id);
  const body = $derived<Schemas['RefundRequest']>({
    items: quantities.flatMap((quantity, line) => (Number(quantity) > 0 ? [{ line, quantity }] : [])),
    ...(method === 'as_paid' ? { as_paid: true } : { method }),
    restock,
  });
  const quote = remote(async () =>
    body.items.length > 0 ? ask(api.POST('/v1/transactions/{id}/refund-quote', { ...byId(id), body })) : undefined,
  );

  let refundsSeen = untrack(() => sale.refunds.length);
  let isOvertaken = $state(false);
  // What was entered was meant for a sale that had more left in it.
  $effect(() => {
    if (sale.refunds.length === refundsSeen || isUnderWay()) return;
    [refundsSeen, quantities, isOvertaken] = [sale.refunds.length, [], true];
  });

  async function refund() {
    const { id: refundId } = await ask(api.POST('/v1/transactions/{id}/refunds', { ...byId(id), body }));
    go(`sales/${refundId}`);
  }
</script>

<Dialog title={t('refund-title', { number: sale.document.number })} {onclose} wide>
  <Form submit={t('refund-action')} onsubmit={refund}>
    {#if isOvertaken}<p class="note warn" role="alert">{t('refund-overtaken')}</p>{/if}
    {#each sale.items as item, line (line)}
      {#if item.refundable !== '0'}
        <div class="row line">
          <div class="grow">
            <NumberField
              label="{item.description} · {t('refund-up-to', { quantity: decimal(item.refundable) })}"
              kind="quantity"
              bounds={{ least: 0, most: Number(item.refundable), usual: Infinity }}
              placeholder="0"
              bind:value={quantities[line]}
            />
          </div>
          <button type="button" class="button" tabindex="-1" onclick={() => (quantities[line] = item.refundable)}>
            {t('sell-all')}
          </button>
        </div>
      {/if}
    {/each}
    <div class="fields">
      <label class="field">
        <span>{t('refund-method')}</span>
        <select bind:value={method}>
          <option value="as_paid">{t('refund-as-paid', { tenders: sale.tenders.map(tenderName).join(' + ') })}</option>
          {#each METHODS as value (value)}<option {value}>{t(`method-${value}`)}</option>{/each}
        </select>
      </label>
      <label class="tick restock"><input type="checkbox" bind:checked={restock} />{t('refund-restock')}</label>
    </div>
    <p class="note {quote.error ? 'warn' : 'plain'}" role="status">
      {quote.error ?? (quote.value ? t('refund-owed', { amount: money(quote.value.amount) }) : t('refund-choose'))}
    </p>
    {#if !quote.error && quote.value && quote.value.payments.length > 1}<HandBack
        payments={quote.value.payments}
        tone="plain"
      />{/if}
    {#snippet others()}
      <button type="button" class="button" onclick={() => (quantities = sale.items.map((item) => item.refundable))}>
        {t('refund-everything')}
      </button>
    {/snippet}
  </Form>
</Dialog>

<style>
  .line {
    align-items: start;
  }
  /* The product's name stands beside its field. */
  .line :global(.field) {
    grid-template-columns: 1fr 110px;
    align-items: center;
  }
  .line :global(.field > span:first-child) {
    font-size: inherit;
  }
  .line :global(.note) {
    grid-column: 1 / -1;
  }
  .restock {
    align-self: end;
  }
</style>
