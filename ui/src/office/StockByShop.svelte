<script lang="ts">
  import { ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import StockTable from '../chain/StockTable.svelte';
  import { t } from '../i18n';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import { office } from './client';

  const PAGE = 8;

  let { id }: { id: string } = $props();
  let offset = $state(0);
  const stock = remote(() =>
    ask(office.GET('/v1/products/{id}/shops', { params: { path: { id }, query: { offset, limit: PAGE } } })),
  );
</script>

<h3>{t('office-stock-by-shop')}</h3>
<Loaded from={stock}>
  {#snippet children(list)}
    {#if list.total > 0}<StockTable shops={list.data} />{:else}<p class="muted">{t('office-no-stock')}</p>{/if}
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>
