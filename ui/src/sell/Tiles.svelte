<script lang="ts">
  import { PackageOpen, SearchX } from '@lucide/svelte';
  import { categoryColour } from '../catalogue/colours';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Categories from './Categories.svelte';
  import type { Shelf } from './shelf.svelte';
  import Tile from './Tile.svelte';

  interface Props {
    shelf: Shelf;
    /** The search result that Enter adds. */
    highlighted: number;
  }
  let { shelf, highlighted = $bindable() }: Props = $props();

  const colours = $derived(new Map(shelf.categories.map((one, at) => [one.name, categoryColour(one, at)])));
  const list = $derived(shelf.value?.list);

  function startAtTop(scroller: HTMLElement) {
    if (list) scroller.scrollTop = 0;
  }

  $effect(() => {
    const last = (shelf.value?.data.length ?? 0) - 1;
    if (last >= 0 && highlighted > last) highlighted = last;
  });
</script>

<Categories {shelf} />

<div class="shelf" {@attach startAtTop}>
  <Loaded from={shelf}>
    {#snippet children({ data, total, found })}
      <ul aria-label={t('sell-products')} data-search={found}>
        <!-- A search's tiles stay from key to key, and only their words change. -->
        {#each data as product, at (found ? at : product.id)}
          <li>
            <Tile
              {product}
              colour={colours.get(product.category) ?? 'var(--edge)'}
              showsStock={shelf.countsStock}
              current={shelf.search !== '' && at === highlighted}
            />
          </li>
        {/each}
      </ul>
      {#if total > data.length}
        <button class="button" onclick={shelf.lengthen}>{t('sell-more', { count: total - data.length })}</button>
      {:else if total === 0 && found}
        <Empty icon={SearchX} title={t('sell-no-match', { words: found })} hint={t('sell-no-match-hint')} />
      {:else if total === 0}
        <Empty icon={PackageOpen} title={t('sell-no-products')} hint={t('sell-no-products-hint')} />
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .shelf {
    flex: 1;
    margin: 0 -16px;
    padding: 4px 16px 16px;
    overflow-y: auto;
    /* A scan then lays out the basket alone. */
    contain: strict;
  }
  /* WebKitGTK draws a scrollbar on top of everything, a dialog included. */
  @supports (-webkit-hyphens: none) {
    :global(body:has(dialog[open])) .shelf {
      overflow-y: hidden;
    }
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(128px, 1fr));
    gap: 8px;
  }
  .button {
    width: 100%;
    margin-top: 10px;
  }
</style>
