<script lang="ts">
  import type { Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { t } from '../i18n';
  import { decimal, money, percent } from '../i18n/format';
  import { go } from '../shell/route.svelte';
  import { barcodesOf } from './barcodes';
  import ProductPicture from './ProductPicture.svelte';
  import { profileNamed } from './profiles';
  import { variantsPlace } from './variants';

  type Product = Schemas['Product'];
  interface Props {
    products: Product[];
    profiles?: string[];
    onedit: (product: Product) => void;
    onstock: (product: Product) => void;
  }
  let { products, profiles, onedit, onstock }: Props = $props();

  const codesOf = (product: Product) =>
    barcodesOf(product).map(({ code, units }) => (units > 1 ? `${code} ×${units}` : code));
</script>

<table>
  <thead class="muted small">
    <tr>
      <th>{t('catalogue-product')}</th>
      <th class="category">{t('product-category')}</th>
      <th class="number price">{t('product-price')}</th>
      <th class="number tax">{t('catalogue-tax')}</th>
      <th class="number stock">{t(isOffice ? 'office-in-the-shops' : 'catalogue-stock')}</th>
    </tr>
  </thead>
  <tbody>
    {#each products as product (product.id)}
      <tr>
        <td class="pressed">
          <button class="row name" onclick={() => onedit(product)}>
            <span class="grow">
              <b>{product.name}</b>
              <span class="muted small figure">{[product.sku, ...codesOf(product)].join(' · ')}</span>
            </span>
            {#if product.picture}<span class="picture"><ProductPicture {product} /></span>{/if}
            {#if profiles && !profileNamed(profiles, product.tax_profile)}<span class="badge warn">
                {t('catalogue-no-profile')}
              </span>{/if}
          </button>
        </td>
        <td class="muted category">{product.category}</td>
        <td class="number figure price">
          {#if product.open_price}
            <span class="muted">{t('catalogue-open')}</span>
          {:else}
            <b>{money(product.price)}</b>{#if product.by_weight}<span class="muted small">
                {t('sell-per-kilo')}
              </span>{/if}
          {/if}
        </td>
        <td class="number figure muted tax">{percent(product.tax_percent)}</td>
        {#if product.variants}
          {const { count, stock } = $derived(product.variants)}
          <td class="pressed">
            <button class="row count" onclick={() => go(variantsPlace(product.id))}>
              <span class="unseen">{product.name}</span>
              <span class={['small', stock ? 'muted' : 'level']}>{t('variants-count', { count })}</span>
              {#if stock}<span class="figure level">{decimal(stock)}</span>{/if}
            </button>
          </td>
        {:else if product.tracks_stock}
          <td class="pressed">
            <button class="row count" onclick={() => onstock(product)}>
              <span class="unseen">{t('stock-title', { name: product.name })}</span>
              {#if product.is_low}<span class="badge warn">{t('catalogue-low')}</span>{/if}
              <span class="figure level">{decimal(product.stock)}</span>
            </button>
          </td>
        {:else if isOffice}
          <td class="pressed">
            <button class="row count" onclick={() => onstock(product)}>
              <span class="unseen">{product.name}</span><span class="small level">{t('office-prices')}</span>
            </button>
          </td>
        {:else}
          <td class="number muted small">{t('catalogue-untracked')}</td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    padding: 10px 16px;
    font-weight: 600;
    text-align: left;
  }
  td {
    padding: 0 16px;
    border-top: 1px solid var(--line);
  }
  td,
  .name .grow > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  tbody tr:hover {
    background: var(--ground);
  }
  .category {
    width: 18%;
  }
  .price {
    width: 150px;
  }
  .stock {
    width: 180px;
  }
  .tax {
    width: 96px;
  }
  .number {
    text-align: right;
  }
  .pressed {
    padding: 0;
  }
  button {
    position: relative;
    width: 100%;
    min-height: 54px;
    padding: 0 16px;
    text-align: left;
    outline-offset: -2px;
  }
  .name .grow > * {
    display: block;
    line-height: 1.3;
  }
  .picture {
    flex: none;
    width: 40px;
    height: 40px;
    border-radius: 8px;
  }
  .count {
    justify-content: flex-end;
  }
  .level {
    flex: none;
    min-width: 52px;
    padding: 5px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    color: var(--accent-ink);
    font-weight: 600;
    text-align: right;
  }
  @media (max-width: 700px) {
    .category,
    .tax {
      display: none;
    }
    .price {
      width: 92px;
    }
    .stock {
      width: 84px;
    }
    th,
    td,
    button {
      padding-inline: 8px;
    }
    .price span {
      display: block;
    }
    .count {
      flex-direction: column-reverse;
      gap: 0;
      align-items: end;
      justify-content: center;
    }
    .name {
      flex-wrap: wrap;
    }
    .name .grow {
      flex-basis: 100%;
    }
    .name b {
      white-space: normal;
    }
  }
</style>
