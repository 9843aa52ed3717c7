<script lang="ts">
  import { untrack } from 'svelte';
  import { api, ask, byId, Refusal, type Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Form from '../kit/Form.svelte';
  import { draft as draftOf } from '../kit/draft.svelte';
  import { nearPrice } from '../kit/number-kinds';
  import NumberField from '../kit/NumberField.svelte';
  import Fields from '../regime/Fields.svelte';
  import { go } from '../shell/route.svelte';
  import { mayManage } from '../staff/session';
  import { barcodeChanges, barcodesOf, withBarcode } from './barcodes';
  import Barcodes from './Barcodes.svelte';
  import Buying from './Buying.svelte';
  import PictureField from './PictureField.svelte';
  import { fieldsOf, savePicture, saveUnits } from './product-form';
  import ProfileSelect from './ProfileSelect.svelte';
  import { variantsPlace } from './variants';

  interface Props {
    /** Left out for a new one. */
    product?: Schemas['Product'];
    categories: string[];
    profiles?: string[];
    taxCodeFields: Schemas['Field'][];
    onshops?: (product: Schemas['Product']) => void;
    onclose: () => void;
  }
  let { product, categories, profiles, taxCodeFields, onshops, onclose }: Props = $props();
  const listId = $props.id();

  /** A new one is put here once it is made, so that a refused pack or picture does not make it twice. */
  let old = $state.raw(untrack(() => product));
  const found = remote(async () => old && ask(api.GET('/v1/products/{id}', byId(old.id))), onCatalogueChange);
  const latest = $derived(found.value ?? old);
  const isManaged = $derived(Boolean(latest?.managed));
  const stored = $derived(fieldsOf(latest));
  const form = draftOf(() => stored);
  const draft = $derived(form.values ?? stored);
  let taxCodes = $state(untrack(() => ({ ...product?.tax_codes })));
  let known = untrack(() => barcodesOf(product));
  let barcodes = $state(known);
  let typed = $state({ code: '', units: 1 });
  let picture = $state.raw<File | null>();
  let wantsVariants = false;

  function addBarcode(code: string) {
    if (!code.trim()) return;
    barcodes = withBarcode(barcodes, { code, units: typed.units });
    typed = { code: '', units: 1 };
  }

  /** Units that were typed after a scan are that code's. */
  function codeOfPack() {
    if (!(typed.units > 1) || draft.by_weight) return '';
    const last = barcodes.at(-1);
    if (last?.units === 1 && !known.some(({ code }) => code === last.code)) return last.code;
    throw new Refusal(t('catalogue-edit-pack-needs-code', { units: typed.units }), 'barcode_needed');
  }

  async function send(changes: Partial<typeof stored>) {
    const fields = old ? changes : draft;
    const { added, removed, units } = barcodeChanges(known, barcodes);
    const body = {
      ...fields,
      sku: fields.sku?.trim() || undefined,
      price: draft.open_price ? undefined : fields.price,
      low_stock: fields.low_stock === '' ? '0' : fields.low_stock,
      full_stock: fields.full_stock === '' ? '0' : fields.full_stock,
      cost: fields.cost === '' ? null : fields.cost,
      supplier_id: fields.supplier_id === '' ? null : fields.supplier_id,
      tax_codes: Object.fromEntries(Object.entries(taxCodes).filter(([code, value]) => value !== old?.tax_codes[code])),
      add_barcodes: added,
      remove_barcodes: old && removed,
    };
    if (!old) old = await ask(api.POST('/v1/products', { body }));
    else if ([changes, body.tax_codes, added, removed].some((part) => Object.keys(part).length > 0))
      await ask(api.PATCH('/v1/products/{id}', { ...byId(old.id), body }));
    const { id } = old;
    known = [...known.filter(({ code }) => !removed.includes(code)), ...added.map((code) => ({ code, units: 1 }))];
    for (const barcode of units) {
      await saveUnits(id, barcode);
      known = withBarcode(known, barcode);
    }
    if (picture !== undefined) await savePicture(id, picture);
    return id;
  }

  async function save() {
    const goesOn = wantsVariants;
    // One that was typed and not yet added is meant too.
    addBarcode(typed.code || codeOfPack());
    const id = await form.save(send);
    onclose();
    if (goesOn) go(variantsPlace(id));
  }

  function saveForVariants({ currentTarget }: { currentTarget: HTMLButtonElement }) {
    wantsVariants = true;
    currentTarget.form?.requestSubmit();
    wantsVariants = false;
  }
</script>

<Dialog
  title={old ? t('catalogue-edit-title') : t('catalogue-add')}
  {onclose}
  onscan={old ? undefined : addBarcode}
  wide
>
  <Form submit={t('common-save')} done={t('catalogue-edit-saved', { name: draft.name.trim() })} onsubmit={save}>
    {#if isManaged}<p class="note plain">{t('chain-managed-product')}</p>{/if}
    <fieldset class="stack" disabled={isManaged}>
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
      <Barcodes bind:barcodes bind:typed hasPacks={!draft.by_weight} />
    </fieldset>
    {#if !latest?.variants}<div class="thirds">
        <label class="tick double">
          <input type="checkbox" bind:checked={draft.tracks_stock} disabled={isManaged} />{t(
            'catalogue-edit-tracks-stock',
          )}
        </label>
        {#if !isOffice}<NumberField
            label={t('catalogue-edit-low-level')}
            kind={draft.by_weight ? 'stockWeight' : 'stockUnits'}
            bind:value={draft.low_stock}
            disabled={!draft.tracks_stock}
          />{/if}
      </div>{/if}
    {#if form.values && !latest?.variants && mayManage()}<Buying bind:product={form.values} {isManaged} />{/if}
    {#if !isManaged}<PictureField product={latest} bind:file={picture} />{/if}
    {#snippet others()}
      {#if old && !isManaged}<label class="tick grow">
          <input type="checkbox" bind:checked={draft.archived} />{t('catalogue-edit-archive')}
        </label>{/if}
      {#if onshops && latest}
        {const shown = $derived(latest)}
        <button type="button" class="button" onclick={() => onshops(shown)}>{t('office-by-shop')}</button>
      {/if}
      {#if !old?.parent_id && !isManaged}
        <button type="button" class="button" onclick={saveForVariants}>{t('variants-open')}</button>
      {/if}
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
  .thirds :global(input:disabled:not([type='checkbox'])) {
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
