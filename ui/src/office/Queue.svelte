<script lang="ts">
  import { CircleCheck } from '@lucide/svelte';
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { dateTime, figure, money } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import Pager from '../kit/Pager.svelte';
  import Headlines from '../reports/Headlines.svelte';
  import StatusBadge from '../sales/StatusBadge.svelte';

  const STATUSES = ['pending', 'dead', 'completed'] as const;

  let offset = $state(0);
  const stats = remote(() => ask(api.GET('/v1/retry-queue/stats')));
  const queued = remote(() => ask(api.GET('/v1/transactions', { params: { query: { queued: true, offset } } })));
</script>

<div class="page stack">
  <h1>{t('nav-queue')}</h1>
  <p class="muted">{t('office-queue-hint')}</p>
  <Loaded from={stats}>
    {#snippet children(counts)}
      {const waiting = $derived(counts.pending + counts.processing + counts.failed)}
      <Headlines
        figures={STATUSES.map((status) => ({
          label: t(`office-queue-${status}`),
          value: figure(status === 'pending' ? waiting : counts[status]),
          hint: t('office-queue-last-day'),
        }))}
      />
    {/snippet}
  </Loaded>
  <Loaded from={queued}>
    {#snippet children(list)}
      <ul class="card flush divided">
        {#each list.data as sale (sale.id)}
          <li>
            <p class="row wrap">
              <b>{sale.kept_by}</b>
              <a class="figure" href="#/sales/{sale.id}">{sale.document.number}</a>
              <StatusBadge {sale} />
              <span class="muted small figure">{money(sale.total)} · {dateTime(sale.sold_at)}</span>
            </p>
            <p class="small">{sale.queue_entry?.last_error}</p>
          </li>
        {:else}
          <li><Empty icon={CircleCheck} title={t('queue-empty')} hint={t('office-queue-empty-hint')} /></li>
        {/each}
      </ul>
      <Pager {list} bind:offset />
    {/snippet}
  </Loaded>
</div>

<style>
  a {
    align-content: center;
    min-height: var(--target);
    color: var(--accent-ink);
    font-weight: 600;
  }
</style>
