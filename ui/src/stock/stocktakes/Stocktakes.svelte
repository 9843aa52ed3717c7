<script lang="ts">
  import { ClipboardList, Plus } from '@lucide/svelte';
  import { api, ask } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import { dateTime } from '../../i18n/format';
  import Empty from '../../kit/Empty.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import Pager from '../../kit/Pager.svelte';
  import NewStocktake from './NewStocktake.svelte';
  import { titleOf } from './stocktake';

  const TONES = { open: 'warn', applied: 'good', discarded: 'plain' };

  let offset = $state(0);
  let starting = $state(false);
  const stocktakes = remote(() => ask(api.GET('/v1/stocktakes', { params: { query: { offset, limit: 30 } } })));
</script>

<div class="row">
  <p class="grow muted">{t('stocktakes-hint')}</p>
  <button class="button primary" onclick={() => (starting = true)}><Plus size={18} />{t('stocktake-new')}</button>
</div>
<Loaded from={stocktakes}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as stocktake (stocktake.id)}
        <li class="opens">
          <a class="row" href="#/stock/stocktakes/{stocktake.id}">
            <span class="grow">
              <b>{titleOf(stocktake)}</b><br />
              <span class="muted small">
                {dateTime(stocktake.closed_at ?? stocktake.opened_at)} · {t('stocktake-counted-products', {
                  count: stocktake.counted_products,
                })}
              </span>
            </span>
            <span class="badge {TONES[stocktake.status]}">{t(`stocktake-status-${stocktake.status}`)}</span>
          </a>
        </li>
      {:else}
        <li><Empty icon={ClipboardList} title={t('stocktakes-none')} hint={t('stocktakes-none-hint')} /></li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if starting}<NewStocktake onclose={() => (starting = false)} />{/if}
