<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, refusal, type Schemas, type Transaction } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberInput from '../kit/NumberInput.svelte';
  import { go } from '../shell/route.svelte';

  let { sale, onclose }: { sale: Transaction; onclose: () => void } = $props();
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

  let quantities = $state<string[]>([]);
  let method = $state(untrack(() => sale.payments.at(-1)?.method ?? 'cash'));
  let restock = $state(true);
  let key = newKey();

  const id = $derived(sale.id);
  const body = $derived<Schemas['RefundRequest']>({
    items: quantities.flatMap((quantity, line) => (/[^\s0.,]/.test(quantity ?? '') ? [{ line, quantity }] : [])),
    method,
    restock,
  });
  const quote = remote(async () =>
    body.items.length > 0 ? ask(api.POST('/v1/transactions/{id}/refund-quote', { ...byId(id), body })) : undefined,
  );

  async function refund() {
    try {
      const params = { path: { id }, header: { 'Idempotency-Key': key } };
      go(`sales/${(await ask(api.POST('/v1/transactions/{id}/refunds', { params, body }))).id}`);
    } catch (thrown) {
      // A blocked refund has used its key up; trying again is a new one.
      if (refusal(thrown).transaction) key = newKey();
      throw thrown;
    }
  }
</script>

<Dialog title={t.refund.title(sale.document.number)} {onclose} wide>
  <Form submit={t.refund.action} onsubmit={refund}>
    {#each sale.items as item, line (line)}
      {#if item.refundable !== '0'}
        <div class="row">
          <label class="row grow">
            <span class="grow">
              <b>{item.description}</b> <span class="muted">{t.refund.upTo(decimal(item.refundable))}</span>
            </span>
            <span class="quantity"><NumberInput placeholder="0" bind:value={quantities[line]} /></span>
          </label>
          <button type="button" class="button" tabindex="-1" onclick={() => (quantities[line] = item.refundable)}>
            {t.sell.all}
          </button>
        </div>
      {/if}
    {/each}
    <div class="fields">
      <label class="field">
        <span>{t.refund.method}</span>
        <select bind:value={method}>
          {#each Object.entries(t.methods) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      </label>
      <label class="tick restock"><input type="checkbox" bind:checked={restock} />{t.refund.restock}</label>
    </div>
    <p class="note {quote.error ? 'warn' : 'plain'}" role="status">
      {quote.error ?? (quote.value ? t.refund.owed(money(quote.value.amount)) : t.refund.choose)}
    </p>
    {#snippet others()}
      <button type="button" class="button" onclick={() => (quantities = sale.items.map((item) => item.refundable))}>
        {t.refund.everything}
      </button>
    {/snippet}
  </Form>
</Dialog>

<style>
  .quantity {
    width: 110px;
  }
  .restock {
    align-self: end;
  }
</style>
