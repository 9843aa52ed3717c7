<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, type Schemas } from '../api/client';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { changesFrom } from '../kit/draft.svelte';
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
  const before = {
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
  };
  const draft = $state(structuredClone(before));
  let barcode = $state('');
  const addBarcode = (code: string) => (draft.barcodes = [...new Set([...draft.barcodes, code])]);

  /** Only what was changed here is sent, so that it undoes no change made elsewhere since the form was opened. */
  async function save() {
    // One that was typed and not yet added is meant too.
    const barcodes = [...new Set([...draft.barcodes, barcode.trim()])].filter(Boolean);
    const typed = { ...draft, low_stock: draft.low_stock || '0' };
    const changes = old ? changesFrom(before, typed) : typed;
    const body = {
      ...changes,
      sku: changes.sku?.trim() || undefined,
      price: draft.open_price ? undefined : changes.price,
      tax_codes: Object.fromEntries(
        Object.entries(typed.tax_codes).filter(([code, value]) => !old || value !== before.tax_codes[code]),
      ),
      barcodes: undefined,
      add_barcodes: barcodes.filter((code) => !before.barcodes.includes(code)),
      remove_barcodes: before.barcodes.filter((code) => !barcodes.includes(code)),
    };
    await ask(old ? api.PATCH('/v1/products/{id}', { ...byId(old.id), body }) : api.POST('/v1/products', { body }));
    onclose();
  }
</script>

<Dialog title={old ? t.catalogue.edit.title : t.catalogue.add} {onclose} onscan={old ? undefined : addBarcode} wide>
  <Form submit={t.common.save} done={t.catalogue.edit.saved(draft.name.trim())} onsubmit={save}>
    <div class="thirds">
      <label class="field double">
        <span>{t.common.name}</span><input bind:value={draft.name} required maxlength="200" />
      </label>
      <label class="field">
        <span>{t.catalogue.edit.sku}</span>
        <input
          data-scans
          bind:value={draft.sku}
          required={Boolean(old)}
          maxlength="64"
          placeholder={old ? '' : t.catalogue.edit.skuHint}
        />
      </label>
      {#if draft.open_price}
        <NumberField label={t.catalogue.edit.price} kind="money" value="" placeholder={t.catalogue.open} disabled />
      {:else}
        <NumberField
          label={t.catalogue.edit.price}
          kind="money"
          bounds={nearPrice(before.price)}
          bind:value={draft.price}
          required
        />
      {/if}
      <NumberField label={t.product.tax} kind="rate" bind:value={draft.tax_percent} required />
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
      <NumberField
        label={t.catalogue.edit.lowLevel}
        kind={draft.by_weight ? 'stockWeight' : 'stockUnits'}
        bind:value={draft.low_stock}
        disabled={!draft.tracks_stock}
      />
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
