<script lang="ts">
  import { untrack } from 'svelte';
  import { Refusal, type Schemas } from '../../api/client';
  import ProductSearch from '../../catalogue/ProductSearch.svelte';
  import { t } from '../../i18n';
  import { figure, money } from '../../i18n/format';
  import Chip from '../../kit/Chip.svelte';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import NumberField from '../../kit/NumberField.svelte';
  import { changeLine, nameOf, type Line } from './delivery';

  interface Props {
    id: string;
    /** One that a supplier billed. */
    line: Line;
    /** It is to become a new product. */
    oncreate: () => void;
    onclose: () => void;
  }
  let { id, line, oncreate, onclose }: Props = $props();
  const { billed } = $derived(line);
  let product = $state.raw(untrack(() => line.product));
  let units = $state(untrack(() => billed?.units ?? billed?.proposed_units ?? ''));
  let search = $state<ProductSearch>();
  let wantsProduct = false;

  function pick(picked: Schemas['Product'], code: string) {
    product = picked;
    const pack = picked.packs.find(({ barcode }) => barcode === code);
    if (pack) units = String(pack.units);
  }

  async function save() {
    const creates = wantsProduct;
    if (!product && !creates) throw new Refusal(t('delivery-pick-product'), 'product_needed');
    // Sending the same units again would undo a quantity or a cost that was corrected by hand.
    const isAsBefore = product?.id === line.product?.id && Number(units) === Number(billed?.units);
    if (!isAsBefore) await changeLine(id, line.number, { product_id: product?.id, units });
    if (creates) oncreate();
    else onclose();
  }

  function saveForProduct({ currentTarget }: { currentTarget: HTMLButtonElement }) {
    wantsProduct = true;
    currentTarget.form?.requestSubmit();
    wantsProduct = false;
  }
</script>

<Dialog title={billed?.description || nameOf(line)} {onclose} onscan={search && ((code) => search?.enter(code))}>
  <Form submit={t('common-save')} onsubmit={save}>
    {#if billed}
      <p class="muted">
        {[
          `${figure(billed.quantity)} ${billed.unit}`,
          billed.charged && money(billed.charged),
          billed.code,
          billed.barcode,
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
    {/if}
    {#if product}
      <div>
        <Chip
          text={product.name}
          label={t('delivery-other-product', { name: product.name })}
          onremove={() => (product = null)}
        />
      </div>
    {:else}
      <ProductSearch label={t('delivery-ask-product')} taken={[]} most={5} variants bind:this={search} onpick={pick} />
    {/if}
    <NumberField
      label={t(product?.by_weight ? 'delivery-kilos-each' : 'delivery-units-each', {
        unit: billed?.unit || t('delivery-billed-unit'),
      })}
      hint={t('delivery-units-hint')}
      kind="quantity"
      bounds={{ usual: 1_000 }}
      required
      bind:value={units}
    />
    {#snippet others()}
      {#if !product && !line.product}
        <button type="button" class="button" onclick={saveForProduct}>{t('delivery-new-product')}</button>
      {/if}
    {/snippet}
  </Form>
</Dialog>
