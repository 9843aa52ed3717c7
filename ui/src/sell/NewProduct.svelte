<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { till } from './till.svelte';

  let { item, onclose }: { item: Schemas['ItemRequest']; onclose: () => void } = $props();
  const barcode = $derived(item.barcode ?? '');
  let product = $state({ name: '', price: '', tax_percent: '', category: '', by_weight: false });

  // The product may be known already, under its old packaging's barcode.
  const similar = remote(async () =>
    product.name.trim().length < 3
      ? []
      : (await ask(api.GET('/v1/products', { params: { query: { search: product.name, limit: 3 } } }))).data,
  );

  async function sellAfter(saving: Promise<unknown>) {
    const scanned = item;
    await saving;
    onclose();
    await till.report(till.add(scanned));
  }

  const create = () =>
    sellAfter(
      ask(
        api.POST('/v1/products', {
          body: { ...product, barcodes: [barcode] },
        }),
      ),
    );
  const attach = (id: string) =>
    till.report(sellAfter(ask(api.POST('/v1/products/{id}/barcodes', { ...byId(id), body: { barcode } }))));
</script>

<Dialog title={t('product-title', { barcode })} {onclose}>
  <Form submit={t('product-create')} onsubmit={create}>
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
