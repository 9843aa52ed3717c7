<script lang="ts">
  import { Plus, Truck } from '@lucide/svelte';
  import { api, ask } from '../../api/client';
  import { remote } from '../../api/remote.svelte';
  import { t } from '../../i18n';
  import { dateTime, money } from '../../i18n/format';
  import Empty from '../../kit/Empty.svelte';
  import Loaded from '../../kit/Loaded.svelte';
  import Pager from '../../kit/Pager.svelte';
  import { titleOf } from './delivery';
  import NewDelivery from './NewDelivery.svelte';

  let offset = $state(0);
  let starting = $state(false);
  const deliveries = remote(() => ask(api.GET('/v1/goods-receipts', { params: { query: { offset, limit: 30 } } })));
</script>

<div class="row">
  <p class="grow muted">{t('deliveries-hint')}</p>
  <button class="button primary" onclick={() => (starting = true)}><Plus size={18} />{t('delivery-new')}</button>
</div>
<Loaded from={deliveries}>
  {#snippet children(list)}
    <ul class="card flush divided">
      {#each list.data as delivery (delivery.id)}
        <li class="opens">
          <a class="row" href="#/stock/deliveries/{delivery.id}">
            <span class="grow">
              <b>{titleOf(delivery)}</b><br />
              <span class="muted small">
                {dateTime(delivery.received_at ?? delivery.opened_at)} · {t('delivery-lines', {
                  count: delivery.line_count,
                })}
              </span>
            </span>
            {#if !delivery.received_at}<span class="badge warn">{t('delivery-open')}</span>{/if}
            <b class="figure">{money(delivery.cost)}</b>
          </a>
        </li>
      {:else}
        <li><Empty icon={Truck} title={t('deliveries-none')} hint={t('deliveries-none-hint')} /></li>
      {/each}
    </ul>
    <Pager {list} bind:offset />
  {/snippet}
</Loaded>

{#if starting}<NewDelivery onclose={() => (starting = false)} />{/if}
