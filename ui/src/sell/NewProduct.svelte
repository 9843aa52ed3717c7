<script lang="ts">
  import { api, ask, byId } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberInput from '../kit/NumberInput.svelte';
  import { till } from './till.svelte';

  let { barcode, onclose }: { barcode: string; onclose: () => void } = $props();
  let product = $state({ name: '', price: '', tax_percent: '', category: '', by_weight: false });

  // The product may be known already, under its old packaging's barcode.
  const similar = remote(async () =>
    product.name.trim().length < 3
      ? []
      : (await ask(api.GET('/v1/products', { params: { query: { search: product.name, limit: 3 } } }))).data,
  );

  async function sellAfter(saving: Promise<unknown>) {
    await saving;
    const code = barcode;
    onclose();
    till.catalogueVersion += 1;
    await till.report(till.add({ barcode: code }));
  }

  const create = () =>
    sellAfter(
      ask(
        api.POST('/v1/products', {
          body: { ...product, tax_percent: product.tax_percent.replace('%', ''), barcodes: [barcode] },
        }),
      ),
    );
  const attach = (id: string) =>
    till.report(sellAfter(ask(api.POST('/v1/products/{id}/barcodes', { ...byId(id), body: { barcode } }))));
</script>

<Dialog title={t.product.title(barcode)} {onclose}>
  <Form submit={t.product.create} onsubmit={create}>
    <label class="field"><span>{t.common.name}</span><input bind:value={product.name} required /></label>
    <div class="fields">
      <label class="field">
        <span>{t.product.price}</span><NumberInput money bind:value={product.price} required />
      </label>
      <label class="field">
        <span>{t.product.tax}</span><NumberInput bind:value={product.tax_percent} required />
      </label>
    </div>
    <label class="field"><span>{t.product.category}</span><input bind:value={product.category} /></label>
    <label class="tick"><input type="checkbox" bind:checked={product.by_weight} />{t.product.byWeight}</label>
    {#each similar.value ?? [] as { id, name } (id)}
      <button type="button" class="button" onclick={() => attach(id)}>{t.product.attach(name)}</button>
    {/each}
  </Form>
</Dialog>
