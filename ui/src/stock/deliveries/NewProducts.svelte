<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId } from '../../api/client';
  import { once, remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import { unitCost } from '../../i18n/format';
  import Dialog from '../../kit/Dialog.svelte';
  import Form from '../../kit/Form.svelte';
  import NumberField from '../../kit/NumberField.svelte';
  import { nameOf, type Line } from './delivery';

  interface Props {
    id: string;
    count: number;
    /** Without it, all the lines that match no product. */
    line?: Line;
    onclose: () => void;
  }
  let { id, count, line, onclose }: Props = $props();
  const listId = $props.id();
  const title = untrack(() => (line ? t('delivery-new-product') : t('delivery-add-products', { count })));
  let typed = $state({ name: untrack(() => (line ? nameOf(line) : '')), price: '', markup: '', tax: '', category: '' });
  const categories = remote(() => ask(api.GET('/v1/categories')), once);

  async function create() {
    const priced = line
      ? { line: line.number, name: typed.name, price: typed.price }
      : { markup_percent: typed.markup };
    const body = { ...priced, tax_percent: typed.tax, category: typed.category };
    await ask(api.POST('/v1/goods-receipts/{id}/products', { ...byId(id), body }));
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  <Form submit={t('room-create')} onsubmit={create}>
    {#if line}
      <label class="field">
        <span>{t('common-name')}</span><input bind:value={typed.name} required maxlength="200" />
      </label>
    {:else}
      <p class="muted">{t('delivery-add-products-hint')}</p>
    {/if}
    <div class="fields">
      {#if line}
        <NumberField
          label={t('product-price')}
          hint={line.unit_cost ? t('delivery-costs', { cost: unitCost(line.unit_cost) }) : undefined}
          kind="money"
          required
          bind:value={typed.price}
        />
      {:else}
        <NumberField
          label={t('delivery-markup')}
          hint={t('delivery-markup-hint')}
          kind="percent"
          bounds={{ most: 10_000, usual: 500 }}
          required
          bind:value={typed.markup}
        />
      {/if}
      <NumberField label={t('product-tax')} kind="rate" required bind:value={typed.tax} />
    </div>
    <label class="field">
      <span>{t('product-category')}</span><input bind:value={typed.category} list={listId} maxlength="200" />
    </label>
    <datalist id={listId}>
      {#each categories.value?.data.filter(({ name }) => name) ?? [] as { name } (name)}<option value={name}
        ></option>{/each}
    </datalist>
  </Form>
</Dialog>
