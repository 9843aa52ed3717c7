<script lang="ts" module>
  export type Wanted = { from: string; to: string; environment: 'sandbox' | undefined };
</script>

<script lang="ts">
  import { ChartColumn, Download } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { api, ask } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import Empty from '../kit/Empty.svelte';
  import Loaded from '../kit/Loaded.svelte';
  import { download } from '../receipt/download';
  import { shop } from '../shell/shop.svelte';
  import Book from './Book.svelte';
  import DayPicker from './DayPicker.svelte';
  import Health from './Health.svelte';
  import { periodName } from './labels';
  import MonthArchive from './MonthArchive.svelte';
  import { dayAt, periodOf, PRESETS, type Period, type Preset } from './periods';
  import Takings from './Takings.svelte';

  interface Props {
    /** Practice is then reported apart. */
    isLive: boolean;
    /** In place of a shop's book and archive. It gets today's date. */
    files?: Snippet<[string]>;
    /** Under the headlines. */
    more?: Snippet<[Wanted]>;
  }
  let { isLive, files, more }: Props = $props();
  let preset = $state<Preset>('thirty');
  let custom = $state<Period>();
  let practice = $state(false);
  let saving = $state(false);

  const today = $derived(dayAt(shop.now, shop.status?.time_zone));
  const period = $derived(custom ?? periodOf(preset, today));
  // Choosing the dates one part at a time can put them the wrong way round.
  const [from, to] = $derived(period.from <= period.to ? [period.from, period.to] : [period.to, period.from]);
  const query = $derived({ from, to, environment: practice ? ('sandbox' as const) : undefined });
  const analytics = remote(() => ask(api.GET('/v1/analytics', { params: { query } })));

  const nameOf = (what: string) =>
    [practice && t('reports-practice-file-name'), what, from, to].filter(Boolean).join('-');

  async function save() {
    saving = true;
    await download(`${nameOf(t('reports-file-name'))}.pdf`, () =>
      ask(api.GET('/v1/analytics/export', { params: { query: { ...query, format: 'pdf' } }, parseAs: 'blob' })),
    );
    saving = false;
  }
</script>

<div class="page stack">
  <div class="row">
    <h1 class="grow">{t('reports-title')}</h1>
    {#if !files}<Book {query} name={nameOf(t('book-file-name'))} />{/if}
    <button class="button" disabled={saving} onclick={save}>
      <Download size={18} />{t('reports-save', { format: 'PDF' })}
    </button>
    {#if files}{@render files(today)}{:else}<MonthArchive {today} />{/if}
  </div>
  <div class="row wrap" role="group" aria-label={t('reports-period')}>
    {#each PRESETS as option (option)}
      <button
        class="button"
        aria-pressed={!custom && preset === option}
        onclick={() => ([preset, custom] = [option, undefined])}
      >
        {t(`reports-preset-${option}`)}
      </button>
    {/each}
    <button class="button" aria-pressed={Boolean(custom)} onclick={() => (custom = { from, to })}>
      {t('reports-preset-custom')}
    </button>
  </div>
  {#if custom}
    <div class="row wrap dates">
      <DayPicker legend={t('reports-from')} bind:value={custom.from} {today} />
      <DayPicker legend={t('reports-to')} bind:value={custom.to} {today} />
    </div>
  {/if}
  <Loaded from={analytics}>
    {#snippet children(report)}
      {const isStale = $derived(report.from !== from || report.to !== to)}
      <div class="row">
        <p class="grow muted" role="status">
          {periodName(report)}{isStale && !analytics.error ? ` · ${t('common-loading')}` : ''}
        </p>
        {#if isLive}<label class="tick">
            <input type="checkbox" bind:checked={practice} />{t('reports-practice')}
          </label>{/if}
      </div>
      {#if isLive && report.environment === 'sandbox'}<p class="note warn">{t('reports-practice-note')}</p>{/if}
      {#if report.total.count > 0}
        <Takings {report}>{@render more?.(query)}</Takings>
      {:else}
        <div class="card"><Empty icon={ChartColumn} title={t('reports-none')} hint={t('reports-none-hint')} /></div>
      {/if}
      {const { outcomes, outages, rejections, latency } = $derived(report.fiscal)}
      {#if [outcomes, outages, rejections, latency].some(({ length }) => length > 0)}<Health
          fiscal={report.fiscal}
        />{/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .dates {
    column-gap: 24px;
  }
</style>
