<script lang="ts">
  import { t } from '../i18n';
  import { figure } from '../i18n/format';
  import type { Product } from './products';
  import { stockOf } from './shelf.svelte';

  let { product }: { product: Product } = $props();
  const stock = $derived(stockOf(product));
</script>

{#if stock !== null && Number(stock) <= 0}
  <span class="bad">{t('sell-stock-none')}</span>
{:else if stock !== null}
  <span class={['figure', { warn: product.is_low }]}>
    {t(product.is_low ? 'sell-stock-low' : 'sell-stock', {
      quantity: figure(stock) + (product.by_weight ? ' kg' : ''),
    })}
  </span>
{/if}

<style>
  span {
    color: var(--tone, var(--muted));
    font-size: 12px;
    font-weight: 500;
    white-space: nowrap;
  }
</style>
