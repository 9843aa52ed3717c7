<script lang="ts">
  import { X } from '@lucide/svelte';
  import { api, ask, Refusal, type Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { barcodesOf } from '../catalogue/barcodes';
  import ProductSearch from '../catalogue/ProductSearch.svelte';
  import { t } from '../i18n';
  import { figure } from '../i18n/format';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import ShopSelect from './ShopSelect.svelte';

  type Product = Schemas['Product'];
  let { onclose }: { onclose: () => void } = $props();
  let toShopId = $state('');
  let note = $state('');
  let lines = $state<{ product: Product; quantity: string }[]>([]);
  let search = $state<ProductSearch>();
  const shops = remote(() => ask(api.GET('/v1/office/shops')), once);

  /** Each scan counts, and a pack's counts for its units. A weight is typed. */
  function add(product: Product, code: string) {
    const units = barcodesOf(product).find((barcode) => barcode.code === code)?.units ?? 1;
    const line = lines.find((line) => line.product.id === product.id);
    if (!line) lines.push({ product, quantity: product.by_weight ? '' : String(units) });
    else if (!product.by_weight) line.quantity = String(Number(line.quantity) + units);
  }

  async function send() {
    if (lines.length === 0) throw new Refusal(t('transfer-needs-goods'), 'invalid_transfer');
    const items = lines.map(({ product, quantity }) => ({ product_id: product.id, quantity }));
    await ask(api.POST('/v1/transfers', { body: { to_shop_id: toShopId, items, note } }));
    onclose();
  }
</script>

<Dialog title={t('transfer-send')} {onclose} onscan={(code) => search?.enter(code)} wide>
  <Loaded from={shops}>
    {#snippet children({ data })}
      <Form submit={t('transfer-send')} done={t('transfer-sent')} onsubmit={send}>
        <div class="fields">
          <ShopSelect
            label={t('transfer-to')}
            none={t('chain-choose-shop')}
            shops={data}
            required
            bind:value={toShopId}
          />
          <label class="field"><span>{t('stock-note')}</span><input bind:value={note} maxlength="500" /></label>
        </div>
        <ProductSearch bind:this={search} label={t('catalogue-product')} taken={[]} most={6} variants onpick={add} />
        {#each lines as line, at (line.product.id)}
          {const { name, stock, by_weight, tracks_stock } = $derived(line.product)}
          <div class="row line">
            <div class="grow">
              <NumberField
                label={tracks_stock ? t('transfer-line-in-stock', { name, stock: figure(stock) }) : name}
                kind={by_weight ? 'stockWeight' : 'stockUnits'}
                bounds={{ least: by_weight ? 0.001 : 1, ...(tracks_stock && { usual: Math.max(Number(stock), 1) }) }}
                required
                bind:value={line.quantity}
              />
            </div>
            <button
              type="button"
              class="button quiet icon"
              aria-label={t('transfer-take-off', { name })}
              onclick={() => lines.splice(at, 1)}
            >
              <X size={18} />
            </button>
          </div>
        {/each}
        <p class="muted small">{t('transfer-is-final')}</p>
      </Form>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .line {
    align-items: end;
  }
</style>
