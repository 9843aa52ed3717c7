<script lang="ts">
  import type { Schemas } from '../api/client';
  import Catalogue from '../catalogue/Catalogue.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import type { ChainShop } from './client';
  import Prices from './Prices.svelte';
  import { scope } from './scope.svelte';
  import StockByShop from './StockByShop.svelte';

  let { shops, manages, directs }: { shops: ChainShop[]; manages: boolean; directs: boolean } = $props();
  let product = $state.raw<Schemas['Product']>();
</script>

<Catalogue
  onshops={(chosen) => (product = chosen)}
  isReadOnly={!directs}
  note={scope.shopId && directs ? t('office-one-shops-prices') : undefined}
/>

{#if product}
  <Dialog title={product.name} onclose={() => (product = undefined)} wide>
    <Prices {product} shops={shops.filter(({ left_at }) => !left_at)} {manages} {directs} />
    {#if product.tracks_stock}<StockByShop id={product.id} />{/if}
  </Dialog>
{/if}
