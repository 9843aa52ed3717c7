<script lang="ts">
  import type { Schemas } from '../api/client';
  import { isOffice } from '../api/host';
  import { t, tIfKnown } from '../i18n';
  import { duration, percent } from '../i18n/format';
  import { shop } from '../shell/shop.svelte';
  import Headlines from './Headlines.svelte';
  import { briefTime, whole } from './labels';
  import Outages from './Outages.svelte';
  import Ranking from './Ranking.svelte';

  const TONES: Partial<Record<string, string>> = {
    stamped: 'good',
    issued: 'good',
    pending: 'warn',
    provisional: 'warn',
    blocked: 'bad',
  };

  let { fiscal }: { fiscal: Schemas['FiscalHealth'] } = $props();
  const { stamped_percent: share, mean_latency_ms: mean } = $derived(fiscal);
  const outcomeName = (outcome: string) =>
    outcome === 'issued' ? t('reports-fiscal-issued') : (tIfKnown(`status-${outcome}`) ?? outcome);
  const counted = (name: string, count: number) => ({ name, value: whole(count), size: count });
  const offline = $derived({
    label: t('reports-fiscal-offline'),
    value: fiscal.outages.length > 0 ? duration(fiscal.outage_s) : '–',
    hint: t('reports-fiscal-outage-count', { count: fiscal.outages.length }),
  });
</script>

<h2>{t('reports-fiscal-title')}</h2>
<Headlines
  figures={[
    // Where the paper is final at once, no sale waits for a stamp.
    ...(shop.status?.issues_at_once
      ? []
      : [
          {
            label: t('reports-fiscal-stamped'),
            value: share ? percent(share) : '–',
            hint: t('reports-fiscal-stamped-hint'),
          },
        ]),
    {
      label: t('reports-fiscal-latency'),
      value: typeof mean === 'number' ? briefTime(mean) : '–',
      hint: t('reports-fiscal-latency-hint'),
    },
    ...(isOffice ? [] : [offline]),
    {
      label: t('reports-fiscal-rejected'),
      value: whole(fiscal.rejections.reduce((sum, { count }) => sum + count, 0)),
      hint: t('reports-fiscal-rejected-hint'),
    },
  ]}
/>
<div class="halves">
  <Ranking
    title={t('reports-fiscal-outcomes')}
    rows={fiscal.outcomes
      .toSorted((a, b) => b.count - a.count)
      .map(({ key, count }) => ({
        ...counted(outcomeName(key), count),
        tone: TONES[key],
      }))}
  />
  <Ranking
    title={t('reports-fiscal-bands')}
    rows={fiscal.latency.map(({ up_to_ms, count }) =>
      counted(t('reports-fiscal-up-to', { time: briefTime(up_to_ms) }), count),
    )}
  />
  {#if !isOffice}<Outages outages={fiscal.outages} />{/if}
  <Ranking
    title={t('reports-fiscal-reasons')}
    none={t('reports-fiscal-no-rejections')}
    rows={fiscal.rejections.map(({ code, message, count }) => ({
      ...counted(message ? `${code}: ${message}` : code, count),
      tone: 'bad',
    }))}
  />
</div>

<style>
  h2 {
    margin-top: 12px;
  }
  .halves {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
  @media (max-width: 700px) {
    .halves {
      grid-template-columns: 1fr;
    }
  }
</style>
