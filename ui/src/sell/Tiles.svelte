<script lang="ts">
  import { PackageOpen, SearchX } from '@lucide/svelte';
  import { api, ask, type Schemas } from '../api/client';
  import { onCatalogueChange, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { till } from './till.svelte';

  const TILES = 100;
  /** One screenful, since each key press draws them anew. */
  const RESULTS = 24;

  interface Props {
    words: string;
    /** The search result that Enter adds. */
    highlighted: number;
    onpick: (product: Schemas['Product']) => void;
  }
  let { words, highlighted = $bindable(), onpick }: Props = $props();
  let category = $state<string>();

  // A code on its way from a scanner is not a search, and must not make the tiles flicker.
  const search = $derived(/^\d*$/.test(words) ? '' : words);
  const categories = remote(() => ask(api.GET('/v1/categories')), onCatalogueChange);
  const products = remote(async () => {
    const query = { search, category: search ? undefined : category, limit: search ? RESULTS : TILES };
    return { ...(await ask(api.GET('/v1/products', { params: { query } }))), found: query.search };
  }, onCatalogueChange);
  const names = $derived(categories.value?.data.map(({ name }) => name).filter(Boolean) ?? []);
  const inBasket = (id: string) =>
    till.basket?.lines.find((line) => line.product_id === id && !line.by_weight)?.quantity;
  const withUnitsUnbroken = (name: string) => name.replace(/(\d) (?=\S{1,2}( |$))/g, '$1\u00a0');
  const hue = (name: string) => (35 + Math.max(0, names.indexOf(name)) * 137) % 360;

  $effect(() => {
    const last = (products.value?.data.length ?? 0) - 1;
    if (last >= 0 && highlighted > last) highlighted = last;
  });
</script>

{#if names.length > 1}
  <div class="row categories" role="group" aria-label={t('sell-categories')}>
    {#each [undefined, ...names] as name (name)}
      <button class="button" aria-pressed={name === (search ? undefined : category)} onclick={() => (category = name)}>
        {name ?? t('sell-all')}
      </button>
    {/each}
  </div>
{/if}

<div class="shelf">
  <Loaded from={products}>
    {#snippet children({ data, total, found })}
      <ul aria-label={t('sell-products')} data-search={found}>
        {#each data as product, at (product.id)}
          {const current = $derived(search !== '' && at === highlighted)}
          {const count = $derived(inBasket(product.id))}
          <li>
            <button
              class={{ current, taken: count }}
              data-each-tap="tiles"
              style:--hue={hue(product.category)}
              onclick={() => onpick(product)}
              {@attach (tile) => void (current && tile.scrollIntoView({ block: 'nearest' }))}
            >
              <span class="name">{withUnitsUnbroken(product.name)}</span>
              <span class="row">
                <span class="figure muted grow">
                  {product.open_price
                    ? t('sell-open-price')
                    : money(product.price) + (product.by_weight ? t('sell-per-kilo') : '')}
                </span>
                {#if count}<b class="figure">{decimal(count)}</b>{/if}
              </span>
            </button>
          </li>
        {/each}
      </ul>
      {#if total > data.length}
        <p class="muted">{t('sell-more', { count: total - data.length })}</p>
      {:else if total === 0 && found}
        <Empty icon={SearchX} title={t('sell-no-match', { words: found })} hint={t('sell-no-match-hint')} />
      {:else if total === 0}
        <Empty icon={PackageOpen} title={t('sell-no-products')} hint={t('sell-no-products-hint')} />
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .categories {
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    max-height: 100px;
    overflow-y: auto;
  }
  .categories .button {
    padding: 0 14px;
    border-radius: 99px;
    font-size: 14px;
    outline-offset: -2px;
  }
  .shelf {
    flex: 1;
    margin: 0 -16px;
    padding: 4px 16px 16px;
    overflow-y: auto;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(128px, 1fr));
    gap: 10px;
  }
  li button {
    position: relative;
    display: grid;
    align-content: space-between;
    width: 100%;
    height: 104px;
    padding: 22px 12px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    text-align: left;
  }
  li button::before {
    position: absolute;
    top: 11px;
    left: 12px;
    width: 22px;
    height: 4px;
    border-radius: 2px;
    background: hsl(var(--hue) 55% 56%);
    content: '';
  }
  li button:hover,
  li .taken {
    border-color: var(--accent-ink);
  }
  li .current {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
    box-shadow: 0 0 0 1px var(--accent-ink);
  }
  .name {
    display: -webkit-box;
    overflow: hidden;
    font-size: 14px;
    font-weight: 600;
    line-height: 1.25;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  b {
    min-width: 21px;
    padding: 2px 6px;
    border-radius: 99px;
    background: var(--accent);
    color: #fff;
    font-size: 12px;
    text-align: center;
  }
</style>
