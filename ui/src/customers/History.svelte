<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, money } from '../i18n/format';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import Movements from './Movements.svelte';

  const PAGE = 5;

  let { id, oncancel }: { id: string; oncancel: (movement: Schemas['BalanceMovement']) => void } = $props();
  let chosen = $state<'movements' | 'purchases'>();
  const offsets = $state({ movements: 0, purchases: 0 });
  const movements = remote(() => {
    const query = { limit: PAGE, offset: offsets.movements };
    return ask(api.GET('/v1/customers/{id}/movements', { params: { path: { id }, query } }));
  });
  const purchases = remote(() => {
    const query = { customer_id: id, limit: PAGE, offset: offsets.purchases };
    return ask(api.GET('/v1/transactions', { params: { query } }));
  });
  const tab = $derived(chosen ?? (movements.value?.total === 0 ? 'purchases' : 'movements'));
</script>

<div class="row">
  {#each ['movements', 'purchases'] as const as one (one)}
    <button class="button quiet" aria-pressed={tab === one} onclick={() => (chosen = one)}>
      {t(`account-tab-${one}`)}
    </button>
  {/each}
</div>
{#if tab === 'movements'}
  <Loaded from={movements}>
    {#snippet children(list)}
      <Movements movements={list.data} {oncancel} />
      <Pager {list} bind:offset={offsets.movements} />
    {/snippet}
  </Loaded>
{:else}
  <Loaded from={purchases}>
    {#snippet children(list)}
      <ul class="card flush divided" aria-label={t('account-tab-purchases')}>
        {#each list.data as sale (sale.id)}
          <li class="row">
            <div class="grow">
              <p class="items">
                {sale.refund_of ? `${t('refund-action')}: ` : ''}{sale.items.map((item) => item.description).join(', ')}
              </p>
              <time class="muted small">{dateTime(sale.sold_at)}</time>
            </div>
            {#if sale.status === 'cancelled'}<span class="badge plain">{t('status-cancelled')}</span>{/if}
            <a class="button figure" href="#/sales/{sale.id}">{sale.document.number}</a>
            <b class="figure amount">{money(sale.total)}</b>
          </li>
        {:else}
          <li class="muted">{t('account-no-purchases')}</li>
        {/each}
      </ul>
      <Pager {list} bind:offset={offsets.purchases} />
    {/snippet}
  </Loaded>
{/if}

<style>
  .divided > li {
    padding-block: 8px;
  }
  .items {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .amount {
    flex: none;
    min-width: 96px;
    text-align: right;
  }
</style>
