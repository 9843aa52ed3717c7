<script lang="ts" module>
  import type { paths } from '../../generated/schema';

  export type Filter = Pick<
    NonNullable<paths['/v1/transactions']['get']['parameters']['query']>,
    'from' | 'to' | 'cashier' | 'method' | 'state'
  >;
</script>

<script lang="ts">
  import { api, ask } from '../api/client';
  import { once, remote } from '../api/remote.svelte';
  import { everyOf } from '../api/enums';
  import { t } from '../i18n';
  import DayPicker from '../reports/DayPicker.svelte';
  import { dayAt, periodOf, PRESETS, type Preset } from '../reports/periods';
  import { METHODS } from '../sell/tenders';
  import { shop } from '../shell/shop.svelte';

  const STATES = everyOf<NonNullable<Filter['state']>>()([
    'stamped',
    'unstamped',
    'refunded',
    'refund',
    'reversed',
    'blocked',
  ]);

  let { filter = $bindable() }: { filter: Filter } = $props();
  let dates = $state<Preset | 'custom' | undefined>(filter.from ? 'custom' : undefined);
  const today = $derived(dayAt(shop.now, shop.status?.time_zone));
  const cashiers = remote(() => ask(api.GET('/v1/cashiers')), once);

  function choose(chosen: typeof dates) {
    dates = chosen;
    const period = chosen && periodOf(chosen === 'custom' ? 'today' : chosen, today);
    filter = { ...filter, from: period?.from, to: period?.to };
  }
</script>

<div class="fields">
  <select aria-label={t('reports-period')} bind:value={() => dates, choose}>
    <option value={undefined}>{t('sales-filter-any-date')}</option>
    {#each [...PRESETS, 'custom'] as const as preset (preset)}<option value={preset}>
        {t(`reports-preset-${preset}`)}
      </option>{/each}
  </select>
  <select aria-label={t('staff-role-cashier')} bind:value={filter.cashier}>
    <option value={undefined}>{t('sales-filter-any-cashier')}</option>
    {#each cashiers.value?.data ?? [] as name (name)}<option value={name}>{name}</option>{/each}
  </select>
  <select aria-label={t('sales-filter-method')} bind:value={filter.method}>
    <option value={undefined}>{t('sales-filter-any-method')}</option>
    {#each METHODS as value (value)}<option {value}>{t(`method-${value}`)}</option>{/each}
  </select>
  <select aria-label={t('sales-filter-state')} bind:value={filter.state}>
    <option value={undefined}>{t('sales-filter-any-state')}</option>
    {#each STATES as value (value)}<option {value}>{t(`sales-filter-state-${value}`)}</option>{/each}
  </select>
</div>
{#if dates === 'custom' && filter.from && filter.to}
  <div class="row wrap">
    <DayPicker legend={t('reports-from')} bind:value={filter.from} {today} />
    <DayPicker legend={t('reports-to')} bind:value={filter.to} {today} />
  </div>
{/if}

<style>
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
    gap: 8px;
  }
  .row {
    column-gap: 24px;
  }
</style>
