<script lang="ts">
  import { Archive, PackageCheck, PackageOpen, SearchX } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';

  import ProductTable from './ProductTable.svelte';
  import StockDialog from './StockDialog.svelte';

  const PAGE_ROWS = 25;
  /** The backend pages no further. */
  const LAST_OFFSET = 10_000;
  const TYPING_MS = 150;

  interface Props {
    /** What is in the search field. */
    typed: string;
    categories: string[];
    profiles?: string[];
    onedit: (product: Schemas['Product']) => void;
    /** In place of recording a movement. */
    onstock?: (product: Schemas['Product']) => void;
  }
  let {
    typed = $bindable(),
    categories,
    profiles,
    onedit,
    onstock = (product) => (stocking = product),
  }: Props = $props();

  let search = $state('');
  let category = $state<string | null>(null);
  let low = $state(false);
  let archived = $state(false);
  let stocking = $state.raw<Schemas['Product']>();
  let top = $state<HTMLElement>();

  // It is a size that runs low, so that list names the variants themselves.
  const filter = $derived({ search, category: category ?? undefined, low_stock: low, archived, tiles: !low });
  // Another filter starts again at the first page.
  let offset = $derived(filter && 0);

  const products = remote(() =>
    ask(api.GET('/v1/products', { params: { query: { ...filter, offset, limit: PAGE_ROWS } } })),
  );

  $effect(() => {
    const words = typed.trim();
    const timer = setTimeout(() => (search = words), TYPING_MS);
    return () => clearTimeout(timer);
  });

  // The last page can empty while it is being looked at.
  $effect(() => {
    const list = products.value;
    if (list && list.offset > 0 && list.data.length === 0)
      offset = Math.max(0, Math.ceil(list.total / PAGE_ROWS) - 1) * PAGE_ROWS;
  });

  const [icon, whyEmpty] = $derived.by(() => {
    if (search || category !== null) return [SearchX, 'no_match'] as const;
    if (archived) return [Archive, 'none_archived'] as const;
    return low ? ([PackageCheck, 'none_low'] as const) : ([PackageOpen, 'no_products'] as const);
  });

  function turn(pages: number) {
    offset += pages * PAGE_ROWS;
    top?.scrollIntoView({ block: 'center' });
  }
</script>

<div class="row" bind:this={top}>
  <input
    class="grow"
    type="search"
    maxlength="200"
    bind:value={typed}
    placeholder={t('catalogue-find')}
    aria-label={t('catalogue-find')}
    onkeydown={(event) => event.key === 'Enter' && event.currentTarget.select()}
    {@attach (field) => field.focus()}
  />
  <div class="category">
    <select aria-label={t('product-category')} bind:value={category}>
      <option value={null}>{t('catalogue-all-categories')}</option>
      {#each categories as name (name)}<option value={name}>{name || t('catalogue-no-category')}</option>{/each}
    </select>
  </div>
  {#if !isOffice}<button class="button" aria-pressed={low} onclick={() => (low = !low)}>
      {t('catalogue-low-stock')}
    </button>{/if}
  <button class="button" aria-pressed={archived} onclick={() => (archived = !archived)}>
    {t('catalogue-archived')}
  </button>
</div>

<Loaded from={products}>
  {#snippet children({ data, total })}
    {const hasMore = $derived(offset + PAGE_ROWS < total)}
    <div class="card flush">
      {#if data.length > 0}
        <ProductTable products={data} {profiles} {onedit} {onstock} />
      {:else}
        <Empty {icon} title={t(`catalogue-empty-${whyEmpty}`)} hint={t(`catalogue-empty-${whyEmpty}-hint`)} />
      {/if}
    </div>
    {#if hasMore && offset >= LAST_OFFSET}<p class="note plain">{t('catalogue-narrow')}</p>{/if}
    {#if total > 0 || offset > 0}
      <div class="row">
        <p class="grow muted figure" role="status">
          {#if total > PAGE_ROWS && data.length > 0}{offset + 1}–{Math.min(offset + PAGE_ROWS, total)} ·{/if}
          {t('catalogue-products', { count: total })}
        </p>
        {#if offset > 0 || hasMore}
          <button class="button" data-each-tap="pages" disabled={offset === 0} onclick={() => turn(-1)}>
            {t('common-previous')}
          </button>
          <button
            class="button"
            data-each-tap="pages"
            disabled={!hasMore || offset >= LAST_OFFSET}
            onclick={() => turn(1)}
          >
            {t('common-next')}
          </button>
        {/if}
      </div>
    {/if}
  {/snippet}
</Loaded>

{#if stocking}<StockDialog
    product={products.value?.data.find(({ id }) => id === stocking?.id) ?? stocking}
    onclose={() => (stocking = undefined)}
  />{/if}

<style>
  .category {
    width: 210px;
  }
  @media (max-width: 700px) {
    .category {
      width: 100%;
    }
  }
</style>
