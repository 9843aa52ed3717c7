<script lang="ts">
  import { t } from '../i18n';
  import { monthName } from './labels';
  import { dayOf, daysIn, partsOf } from './periods';

  const YEARS = 10;

  interface Props {
    legend: string;
    value: string;
    today: string;
    monthOnly?: boolean;
    /** What is beside it names it, so the legend is only for screen readers. */
    bare?: boolean;
    /** It offers the years to come. */
    ahead?: boolean;
  }
  let { legend, value = $bindable(), today, monthOnly = false, bare = false, ahead = false }: Props = $props();
  const [year, month, day] = $derived(partsOf(value));

  const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
  const years = $derived.by(() => {
    const near = upTo(YEARS).map((step) => partsOf(today)[0] + (ahead ? step - 1 : 1 - step));
    return near.includes(year) ? near : [year, ...near];
  });
  const set = (year: number, month: number, day: number) =>
    (value = dayOf(year, month, Math.min(day, daysIn(year, month))));
</script>

<!-- Selects, because WebKitGTK has no month input and its date input ignores the till's language. -->
<fieldset>
  <legend class={monthOnly || bare ? 'unseen' : 'small'}>{legend}</legend>
  <div class={{ monthOnly }}>
    {#if !monthOnly}
      <select aria-label={t('reports-part-day')} bind:value={() => day, (day) => set(year, month, day)}>
        {#each upTo(daysIn(year, month)) as option (option)}<option value={option}>{option}</option>{/each}
      </select>
    {/if}
    <select aria-label={t('reports-part-month')} bind:value={() => month, (month) => set(year, month, day)}>
      {#each upTo(12) as option (option)}<option value={option}>{monthName(option)}</option>{/each}
    </select>
    <select aria-label={t('reports-part-year')} bind:value={() => year, (year) => set(year, month, day)}>
      {#each years as option (option)}<option value={option}>
          {option}
        </option>{/each}
    </select>
  </div>
</fieldset>

<style>
  fieldset {
    position: relative;
    flex: none;
  }
  legend {
    padding: 0 0 4px;
    font-weight: 600;
  }
  div {
    display: grid;
    grid-template-columns: 72px 140px 92px;
    gap: 6px;
  }
  .monthOnly {
    grid-template-columns: 140px 92px;
  }
</style>
