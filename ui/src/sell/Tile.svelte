<script lang="ts">
  import { Layers } from '@lucide/svelte';
  import ProductPicture from '../catalogue/ProductPicture.svelte';
  import { t } from '../i18n';
  import { figure, money } from '../i18n/format';
  import { pick } from './entry';
  import type { Product } from './products';
  import Stock from './Stock.svelte';
  import { till } from './till.svelte';

  /** A longer name is set smaller. */
  const SHORT = 36;
  /** A longer name loses its middle, because its end is what tells it from its neighbours. */
  const LONGEST = 80;
  const KEPT = 40;

  interface Props {
    product: Product;
    colour: string;
    /** Enter would add it. */
    current: boolean;
    showsStock: boolean;
  }
  let { product, colour, current, showsStock }: Props = $props();

  const name = $derived.by(() => {
    const whole = product.name.replace(/(\d) (?=\S{1,2}( |$))/g, '$1\u00a0');
    const letters = [...whole];
    if (letters.length <= LONGEST) return whole;
    const [start, end] = [letters.slice(0, KEPT).join(''), letters.slice(-KEPT).join('')];
    return `${start.replace(/ [^ ]*$/, '')} … ${end.replace(/^[^ ]* /, '')}`;
  });
  const count = $derived(
    (till.basket?.lines ?? [])
      .filter((line) => line.product_id === product.id && !line.by_weight)
      .reduce((units, line) => units + Number(line.quantity), 0),
  );
</script>

<button
  class={{ current, taken: count }}
  data-each-tap="tiles"
  style:--colour={colour}
  aria-haspopup={product.variants || product.extra_sets.length > 0 ? 'dialog' : undefined}
  onclick={() => pick(product)}
  {@attach (tile) => void (current && tile.scrollIntoView({ block: 'nearest' }))}
>
  {#if product.picture}<span class="picture"><ProductPicture {product} /></span>{/if}
  <span class={['name', { long: name.length > SHORT }]}>{name}</span>
  <span class="row">
    <span class="figure muted grow">
      {product.open_price ? t('sell-open-price') : money(product.price) + (product.by_weight ? t('sell-per-kilo') : '')}
    </span>
    {#if count}<b class="figure">{figure(count)}</b>{/if}
    {#if product.variants}<Layers size={16} color="var(--muted)" />{/if}
  </span>
  {#if showsStock}<span class="stock"><Stock {product} /></span>{/if}
</button>

<style>
  button {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 4px;
    align-items: stretch;
    width: 100%;
    height: 100%;
    min-height: 104px;
    padding: 26px 10px 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    text-align: left;
  }
  button::before {
    position: absolute;
    top: 12px;
    left: 10px;
    width: 18px;
    height: 5px;
    border-radius: 3px;
    background: var(--colour);
    content: '';
  }
  button:hover,
  .taken {
    border-color: var(--accent-ink);
  }
  .current {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
    box-shadow: 0 0 0 1px var(--accent-ink);
  }
  .picture {
    flex: none;
    height: 64px;
    border-radius: 6px;
    background: var(--sunken);
  }
  .name {
    flex: 1 0 auto;
    font-size: 14px;
    font-weight: 600;
    line-height: 1.25;
  }
  .long {
    font-size: 13px;
    line-height: 1.2;
  }
  .row {
    gap: 4px;
    font-size: 14px;
  }
  .stock {
    position: absolute;
    top: 6px;
    right: 10px;
    display: flex;
  }
  b {
    min-width: 21px;
    padding: 1px 6px;
    border-radius: 99px;
    background: var(--accent);
    color: #fff;
    font-size: 12px;
    text-align: center;
  }
</style>
