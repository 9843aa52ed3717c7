<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import NumberInput from '../kit/NumberInput.svelte';
  import Fields from '../regime/Fields.svelte';
  import Barcodes from './Barcodes.svelte';
  import { edited } from './edits.svelte';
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
  const draft = $state({
    name: old?.name ?? '',
    sku: old?.sku ?? '',
    category: old?.category ?? '',
    price: old && !old.open_price ? old.price : '',
    open_price: old?.open_price ?? false,
    tax_percent: old?.tax_percent ?? '',
    tax_profile: old?.tax_profile ?? '',
    tax_codes: old?.tax_codes ?? {},
    barcodes: old?.barcodes ?? [],
    by_weight: old?.by_weight ?? false,
    tracks_stock: old?.tracks_stock ?? true,
    low_stock: old?.low_stock ?? '0',
    archived: old?.archived ?? false,
  });
  let barcode = $state('');

  async function save() {
    const body = {
      ...draft,
      sku: draft.sku.trim() || undefined,
      price: draft.open_price ? undefined : draft.price,
      tax_percent: draft.tax_percent.replace('%', ''),
      low_stock: draft.low_stock.trim() || '0',
      // One that was typed and not yet added is meant too.
      barcodes: [...new Set([...draft.barcodes, barcode.trim()])].filter(Boolean),
    };
    await edited(
      ask(old ? api.PATCH('/v1/products/{id}', { ...byId(old.id), body }) : api.POST('/v1/products', { body })),
    );
    onclose();
  }
</script>

<Dialog title={old ? t.catalogue.edit.title : t.catalogue.add} {onclose} wide>
  <Form submit={t.common.save} done={t.catalogue.edit.saved(draft.name.trim())} onsubmit={save}>
    <div class="thirds">
      <label class="field double">
        <span>{t.common.name}</span><input bind:value={draft.name} required maxlength="200" />
      </label>
      <label class="field">
        <span>{t.catalogue.edit.sku}</span>
        <input
          bind:value={draft.sku}
          required={Boolean(old)}
          maxlength="64"
          placeholder={old ? '' : t.catalogue.edit.skuHint}
        />
      </label>
      <label class="field">
        <span>{t.catalogue.edit.price}</span>
        {#if draft.open_price}
          <input disabled placeholder={t.catalogue.open} />
        {:else}
          <NumberInput bind:value={draft.price} required />
        {/if}
      </label>
      <label class="field"><span>{t.product.tax}</span><NumberInput bind:value={draft.tax_percent} required /></label>
      <label class="field">
        <span>{t.product.category}</span><input bind:value={draft.category} list={listId} maxlength="200" />
      </label>
    </div>
    <datalist id={listId}>
      {#each categories.filter(Boolean) as name (name)}<option value={name}></option>{/each}
    </datalist>
    <div class="row wrap ticks">
      <label class="tick"><input type="checkbox" bind:checked={draft.open_price} />{t.catalogue.edit.openPrice}</label>
      <label class="tick"><input type="checkbox" bind:checked={draft.by_weight} />{t.product.byWeight}</label>
    </div>
    {#if profiles}<ProfileSelect {profiles} bind:value={draft.tax_profile} />{/if}
    {#if taxCodeFields.length > 0}<Fields fields={taxCodeFields} bind:values={draft.tax_codes} />{/if}
    <Barcodes bind:codes={draft.barcodes} bind:typed={barcode} />
    <div class="thirds">
      <label class="tick double">
        <input type="checkbox" bind:checked={draft.tracks_stock} />{t.catalogue.edit.tracksStock}
      </label>
      <label class="field">
        <span>{t.catalogue.edit.lowLevel}</span><NumberInput
          bind:value={draft.low_stock}
          disabled={!draft.tracks_stock}
        />
      </label>
    </div>
    {#snippet others()}
      {#if old}<label class="tick grow">
          <input type="checkbox" bind:checked={draft.archived} />{t.catalogue.edit.archive}
        </label>{/if}
    {/snippet}
  </Form>
</Dialog>

<style>
  .thirds {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 14px;
    align-items: end;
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
</style>
