<script lang="ts">
  import { ArrowLeft, Plus, Upload } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { onScan } from '../input/scanner';
  import { badScan } from '../input/sounds';
  import Tabs from '../kit/Tabs.svelte';
  import { go, route } from '../shell/route.svelte';
  import Categories from './Categories.svelte';
  import Export from './Export.svelte';
  import Extras from './Extras.svelte';
  import Favourites from './Favourites.svelte';
  import Import from './Import.svelte';
  import Offers from './Offers.svelte';
  import ProductDialog from './ProductDialog.svelte';
  import Products from './Products.svelte';
  import { profilesOf } from './profiles';
  import TaxRates from './TaxRates.svelte';
  import { parentIn } from './variants';
  import Variants from './Variants.svelte';

  const CHAINS_TABS = ['products', 'extras', 'offers', 'rates'] as const;
  const SHOPS_TABS = ['products', 'categories', 'favourites', 'extras', 'offers', 'rates'] as const;
  const TABS = isOffice ? CHAINS_TABS : SHOPS_TABS;

  interface Props {
    /** At an office, it shows a product's prices and stock in each shop. */
    onshops?: (product: Schemas['Product']) => void;
    /** There, for someone who may not change what all shops have. */
    isReadOnly?: boolean;
    /** Above the products. */
    note?: string;
  }
  let { onshops, isReadOnly = false, note }: Props = $props();

  const tab = $derived(TABS.find((name) => name === route.detail) ?? 'products');
  const parent = $derived(parentIn(route.detail));
  let editing = $state.raw<{ product?: Schemas['Product'] }>();

  const onedit = (product: Schemas['Product']) => (isReadOnly ? onshops?.(product) : (editing = { product }));

  let find = $state('');
  onScan((code) => {
    if (route.detail === 'import') return badScan();
    find = code;
    go('catalogue');
  });

  const regime = remote(() => ask(api.GET('/v1/regime')));
  const profiles = $derived(regime.value && profilesOf(regime.value));
  const categories = remote(() => ask(api.GET('/v1/categories')), onCatalogueChange);
  const names = $derived(categories.value?.data.map(({ name }) => name) ?? []);
</script>

<div class="page stack">
  {#if route.detail === 'import'}
    <div class="row">
      <a class="button icon" href="#/catalogue" aria-label={t('import-back')}><ArrowLeft size={20} /></a>
      <h1>{t('import-title')}</h1>
    </div>
    <Import ondone={() => go('catalogue')} />
  {:else if parent}
    {#key parent}<Variants id={parent} {onedit} />{/key}
  {:else}
    <div class="row">
      <h1 class="grow">{t('catalogue-title')}</h1>
      <Export />
      {#if !isReadOnly}
        <a class="button" href="#/catalogue/import"><Upload size={18} />{t('catalogue-import-file')}</a>
        <button class={['button', tab === 'products' && 'primary']} onclick={() => (editing = {})}>
          <Plus size={18} />{t('catalogue-add')}
        </button>
      {/if}
    </div>
    <Tabs
      label={t('catalogue-title')}
      tabs={TABS}
      current={tab}
      under="catalogue"
      name={(name) => t(`catalogue-tab-${name}`)}
    />
    {#if tab === 'categories'}
      <Categories {categories} {profiles} />
    {:else if tab === 'favourites'}
      <Favourites />
    {:else if tab === 'extras'}
      <fieldset class="stack" disabled={isReadOnly}><Extras categories={names} /></fieldset>
    {:else if tab === 'offers'}
      <Offers categories={names} {isReadOnly} />
    {:else if tab === 'rates'}
      <TaxRates {profiles} />
    {:else}
      {#if note}<p class="note plain">{note}</p>{/if}
      <Products bind:typed={find} categories={names} {profiles} {onedit} onstock={onshops} />
    {/if}
  {/if}
</div>

{#if editing}
  <ProductDialog
    product={editing.product}
    categories={names}
    {profiles}
    {onshops}
    taxCodeFields={regime.value?.product_fields ?? []}
    onclose={() => (editing = undefined)}
  />
{/if}

<style>
  /* A footer sticks to the window's edge, past the page's padding. */
  .page {
    --footer-offset: -20px;
  }
</style>
