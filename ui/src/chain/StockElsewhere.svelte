<script lang="ts">
  import { api, ask, byId, type Schemas } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import ProductSearch from '../catalogue/ProductSearch.svelte';
  import { t } from '../i18n';
  import Dialog from '../kit/Dialog.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import StockTable from './StockTable.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let product = $state.raw<Schemas['Product']>();
  let search = $state<ProductSearch>();
</script>

<Dialog title={t('chain-stock-elsewhere')} {onclose} onscan={(code) => search?.enter(code)} wide>
  <ProductSearch
    bind:this={search}
    label={t('catalogue-product')}
    taken={[]}
    most={6}
    variants
    onpick={(picked) => (product = picked)}
  />
  {#each product ? [product] : [] as { id, name } (id)}
    {const found = remote(() => ask(api.GET('/v1/products/{id}/elsewhere', byId(id))), once)}
    <h3>{name}</h3>
    <Loaded from={found}>
      {#snippet children({ data })}
        {#if data.length > 0}<StockTable shops={data} />{:else}<p class="muted">{t('chain-stock-nowhere')}</p>{/if}
      {/snippet}
    </Loaded>
  {/each}
</Dialog>
