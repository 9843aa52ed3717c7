<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { attempt } from '../shell/toast.svelte';

  interface Props {
    /** One that no product has. */
    barcode: string;
    submit: string;
    /** The barcode now has a product. */
    onknown: () => unknown;
    onclose: () => void;
  }
  let { barcode, submit, onknown, onclose }: Props = $props();
  let product = $state({ name: '', price: '', tax_percent: '', category: '', by_weight: false });

  // The product may be known already, under its old packaging's barcode.
  const similar = remote(async () =>
    product.name.trim().length < 3
      ? []
      : (await ask(api.GET('/v1/products', { params: { query: { search: product.name, limit: 3 } } }))).data,
  );

  async function create() {
    await ask(api.POST('/v1/products', { body: { ...product, barcodes: [barcode] } }));
    onknown();
  }

  const attach = (id: string) =>
    attempt(() => ask(api.POST('/v1/products/{id}/barcodes', { ...byId(id), body: { barcode } })).then(onknown));
</script>

<Dialog title={t('product-title', { barcode })} {onclose}>
  <Form {submit} onsubmit={create}>
    <label class="field"><span>{t('common-name')}</span><input bind:value={product.name} required /></label>
    <div class="fields">
      <NumberField label={t('product-price')} kind="money" bind:value={product.price} required />
      <NumberField label={t('product-tax')} kind="rate" bind:value={product.tax_percent} required />
    </div>
    <label class="field"><span>{t('product-category')}</span><input bind:value={product.category} /></label>
    <label class="tick"><input type="checkbox" bind:checked={product.by_weight} />{t('product-by-weight')}</label>
    {#each similar.value ?? [] as { id, name } (id)}
      <button type="button" class="button" onclick={() => attach(id)}>{t('product-attach', { name })}</button>
    {/each}
  </Form>
</Dialog>
