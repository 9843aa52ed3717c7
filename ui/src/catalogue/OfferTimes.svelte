<script lang="ts">
  import { t } from '../i18n';
  import DayPicker from '../reports/DayPicker.svelte';
  import { dayAt } from '../reports/periods';
  import { shop } from '../shell/shop.svelte';
  import { weekdayName, WEEKDAYS, type Terms } from './offer-terms';

  const QUARTERS = Array.from({ length: 96 }, (_, at) =>
    [Math.floor(at / 4), (at % 4) * 15].map((part) => String(part).padStart(2, '0')).join(':'),
  );
  const DAYS = ['first_day', 'last_day'] as const;
  const TIMES = ['from_time', 'to_time'] as const;

  let { terms = $bindable() }: { terms: Terms } = $props();
  const today = $derived(dayAt(shop.now, shop.status?.time_zone));

  const limitHours = (isLimited: boolean) =>
    ([terms.from_time, terms.to_time] = isLimited ? ['17:00', '19:00'] : [null, null]);
</script>

<fieldset>
  <legend><b>{t('offers-when')}</b></legend>
  <div class="row wrap weekdays">
    {#each WEEKDAYS as day (day)}
      <label class="tick">
        <input type="checkbox" value={day} bind:group={terms.weekdays} />{weekdayName(day, 'short')}
      </label>
    {/each}
  </div>
  <div class="row wrap line">
    <label class="tick">
      <input type="checkbox" bind:checked={() => terms.from_time !== null, limitHours} />{t('offers-has-hours')}
    </label>
    {#each TIMES as end (end)}
      {const time = $derived(terms[end])}
      {#if time}
        {#if end === 'to_time'}<span aria-hidden="true">–</span>{/if}
        <select aria-label={t(`offers-${end}`)} bind:value={terms[end]}>
          {#each QUARTERS.includes(time) ? QUARTERS : [...QUARTERS, time].toSorted() as option (option)}
            <option value={option}>{option}</option>
          {/each}
        </select>
      {/if}
    {/each}
  </div>
  {#each DAYS as end (end)}
    {const day = $derived(terms[end])}
    <div class="row wrap line">
      <label class="tick">
        <input
          type="checkbox"
          bind:checked={() => day !== null, (isSet) => (terms[end] = isSet ? (terms.first_day ?? today) : null)}
        />{t(`offers-${end}`)}
      </label>
      {#if day}
        <DayPicker legend={t(`offers-${end}`)} {today} bare ahead bind:value={() => day, (day) => (terms[end] = day)} />
      {/if}
    </div>
  {/each}
</fieldset>

<style>
  legend {
    padding: 0;
  }
  .weekdays {
    gap: 0 20px;
  }
  .line {
    margin-top: 4px;
  }
  .line .tick {
    width: 220px;
  }
  .line select {
    width: 104px;
  }
</style>
