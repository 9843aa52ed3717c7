<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { draft as draftOf } from '../kit/draft.svelte';
  import { nearPrice } from '../kit/number-kinds';
  import NumberField from '../kit/NumberField.svelte';
  import Fields from '../regime/Fields.svelte';
  import Barcodes from './Barcodes.svelte';

  import ProfileSelect from './ProfileSelect.svelte';

  interface Props {
    /** Left out for a new one. */
    product?: Schemas['Product'];
    categories: string[];
    profiles?: string[];
    taxCodeFields: Schemas['Field'][];
    onclose: () => void;
  }
  let { product, categories, profiles, taxCodeFields, onclose }: Props = $props();
  const listId = $props.id();

  const old = untrack(() => product);
  const fieldsOf = (product?: Schemas['Product']) => ({
    name: product?.name ?? '',
    sku: product?.sku ?? '',
    category: product?.category ?? '',
    price: product && !product.open_price ? product.price : '',
    open_price: product?.open_price ?? false,
    tax_percent: product?.tax_percent ?? '',
    tax_profile: product?.tax_profile ?? '',
    by_weight: product?.by_weight ?? false,
    tracks_stock: product?.tracks_stock ?? true,
    low_stock: product?.low_stock ?? '0',
    archived: product?.archived ?? false,
  });
  const found = remote(
    async () => old && ask(api.GET('/v1/products', { params: { query: { search: old.sku, archived: old.archived } } })),
    onCatalogueChange,
  );
  const stored = $derived(fieldsOf(found.value?.data.find(({ id }) => id === old?.id) ?? old));
  const form = draftOf(() => stored);
  const draft = $derived(form.values ?? stored);
  let taxCodes = $state({ ...old?.tax_codes });
  let barcodes = $state(old?.barcodes ?? []);
  let barcode = $state('');
  const addBarcode = (code: string) => (barcodes = [...new Set([...barcodes, code])].filter(Boolean));

  async function send(changes: Partial<typeof stored>) {
    // One that was typed and not yet added is meant too.
    addBarcode(barcode.trim());
    const fields = old ? changes : draft;
    const body = {
      ...fields,
      sku: fields.sku?.trim() || undefined,
      price: draft.open_price ? undefined : fields.price,
      low_stock: fields.low_stock === '' ? '0' : fields.low_stock,
      tax_codes: Object.fromEntries(Object.entries(taxCodes).filter(([code, value]) => value !== old?.tax_codes[code])),
      add_barcodes: barcodes.filter((code) => !old?.barcodes.includes(code)),
      remove_barcodes: old?.barcodes.filter((code) => !barcodes.includes(code)),
    };
    await ask(old ? api.PATCH('/v1/products/{id}', { ...byId(old.id), body }) : api.POST('/v1/products', { body }));
    onclose();
  }
</script>

<Dialog
  title={old ? t('catalogue-edit-title') : t('catalogue-add')}
  {onclose}
  onscan={old ? undefined : addBarcode}
  wide
>
  <Form
    submit={t('common-save')}
    done={t('catalogue-edit-saved', { name: draft.name.trim() })}
    onsubmit={() => form.save(send)}
  >
    <div class="thirds">
      <label class="field double">
        <span>{t('common-name')}</span><input bind:value={draft.name} required maxlength="200" />
      </label>
      <label class="field">
        <span>{t('catalogue-edit-sku')}</span>
        <input
          data-scans
          bind:value={draft.sku}
          required={Boolean(old)}
          maxlength="64"
          placeholder={old ? '' : t('catalogue-edit-sku-hint')}
        />
      </label>
      {#if draft.open_price}
        <NumberField
          label={t('catalogue-edit-price')}
          kind="money"
          value=""
          placeholder={t('catalogue-open')}
          disabled
        />
      {:else}
        <NumberField
          label={t('catalogue-edit-price')}
          kind="money"
          bounds={nearPrice(stored.price)}
          bind:value={draft.price}
          required
        />
      {/if}
      <NumberField label={t('product-tax')} kind="rate" bind:value={draft.tax_percent} required />
      <label class="field">
        <span>{t('product-category')}</span><input bind:value={draft.category} list={listId} maxlength="200" />
      </label>
    </div>
    <datalist id={listId}>
      {#each categories.filter(Boolean) as name (name)}<option value={name}></option>{/each}
    </datalist>
    <div class="row wrap ticks">
      <label class="tick">
        <input type="checkbox" bind:checked={draft.open_price} />{t('catalogue-edit-open-price')}
      </label>
      <label class="tick"><input type="checkbox" bind:checked={draft.by_weight} />{t('product-by-weight')}</label>
    </div>
    {#if profiles}<ProfileSelect {profiles} bind:value={draft.tax_profile} />{/if}
    {#if taxCodeFields.length > 0}<Fields fields={taxCodeFields} bind:values={taxCodes} />{/if}
    <Barcodes bind:codes={barcodes} bind:typed={barcode} />
    <div class="thirds">
      <label class="tick double">
        <input type="checkbox" bind:checked={draft.tracks_stock} />{t('catalogue-edit-tracks-stock')}
      </label>
      <NumberField
        label={t('catalogue-edit-low-level')}
        kind={draft.by_weight ? 'stockWeight' : 'stockUnits'}
        bind:value={draft.low_stock}
        disabled={!draft.tracks_stock}
      />
    </div>
    {#snippet others()}
      {#if old}<label class="tick grow">
          <input type="checkbox" bind:checked={draft.archived} />{t('catalogue-edit-archive')}
        </label>{/if}
    {/snippet}
  </Form>
</Dialog>

<style>
  .thirds {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 14px;
    align-items: start;
  }
  .tick.double {
    align-self: end;
  }
  .double {
    grid-column: span 2;
  }
  .ticks {
    gap: 0 28px;
    margin-block: -6px;
  }
  .thirds :global(input:disabled) {
    border-color: var(--line);
    background: var(--sunken);
    color: var(--muted);
  }
  @media (max-width: 700px) {
    .thirds {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
