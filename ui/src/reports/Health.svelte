<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t, wordsFor } from '../i18n';
  import { duration, percent } from '../i18n/format';
  import { shop } from '../shell/shop.svelte';
  import Headlines from './Headlines.svelte';
  import { briefTime, whole } from './labels';
  import Outages from './Outages.svelte';
  import Ranking from './Ranking.svelte';

  const TONES = { stamped: 'good', issued: 'good', pending: 'warn', provisional: 'warn', blocked: 'bad' };

  let { fiscal }: { fiscal: Schemas['FiscalHealth'] } = $props();
  const words = $derived(t.reports.fiscal);
  const { stamped_percent: share, mean_latency_ms: mean } = $derived(fiscal);
  const counted = (name: string, count: number) => ({ name, value: whole(count), size: count });
</script>

<h2>{words.title}</h2>
<Headlines
  figures={[
    // Where the paper is final at once, no sale waits for a stamp.
    ...(shop.status?.issues_at_once
      ? []
      : [{ label: words.stamped, value: share ? percent(share) : '–', hint: words.stampedHint }]),
    { label: words.latency, value: typeof mean === 'number' ? briefTime(mean) : '–', hint: words.latencyHint },
    {
      label: words.offline,
      value: fiscal.outages.length > 0 ? duration(fiscal.outage_s) : '–',
      hint: words.outageCount(fiscal.outages.length),
    },
    {
      label: words.rejected,
      value: whole(fiscal.rejections.reduce((sum, { count }) => sum + count, 0)),
      hint: words.rejectedHint,
    },
  ]}
/>
<div class="halves">
  <Ranking
    title={words.outcomes}
    rows={fiscal.outcomes
      .toSorted((a, b) => b.count - a.count)
      .map(({ key, count }) => ({
        ...counted(wordsFor({ ...t.status, issued: words.issued }, key) ?? key, count),
        tone: wordsFor(TONES, key),
      }))}
  />
  <Ranking
    title={words.bands}
    rows={fiscal.latency.map(({ up_to_ms, count }) => counted(words.upTo(briefTime(up_to_ms)), count))}
  />
  <Outages outages={fiscal.outages} />
  <Ranking
    title={words.reasons}
    none={words.noRejections}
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
