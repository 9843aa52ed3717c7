<script lang="ts">
  import type { Schemas } from '../api/client';
  import { language, t } from '../i18n';
  import { money, percent } from '../i18n/format';
  import Headlines from './Headlines.svelte';
  import { hourSpan, longDay, periodName, whole } from './labels';
  import { largest } from './scale';

  type Amount = string | number | null | undefined;
  let { report, hasCosts }: { report: Schemas['Analytics']; hasCosts: boolean } = $props();
  const { total, days, previous, average_basket } = $derived(report);

  function change(now: Amount, before: Amount) {
    if (!(Number(before) > 0)) return undefined;
    const format = new Intl.NumberFormat(language.locale, { style: 'percent', signDisplay: 'exceptZero' });
    return format.format(Number(now) / Number(before) - 1);
  }

  const best = $derived.by(() => {
    const [label, name, figures] =
      days.length > 1 ? [t('reports-best-day'), longDay, days] : [t('reports-best-hour'), hourSpan, report.hours];
    const top = largest(figures.filter(({ count }) => count > 0));
    return top ? [{ label, value: money(top.amount), hint: name(top.key) }] : [];
  });

  const margins = $derived([
    {
      label: t('margin'),
      value: money(total.margin ?? '0'),
      hint: total.margin_percent ? t('margin-hint', { percent: percent(total.margin_percent) }) : '',
      change: previous.total.margin_percent ? change(total.margin, previous.total.margin) : undefined,
    },
    { label: t('margin-cost'), value: money(total.cost ?? '0'), hint: t('margin-cost-hint') },
  ]);
</script>

<Headlines
  figures={[
    {
      label: t('reports-takings'),
      value: money(total.amount),
      hint: t('reports-takings-hint'),
      change: change(total.amount, previous.total.amount),
    },
    { label: t('reports-tax'), value: money(total.tax), hint: t('reports-tax-hint') },
    {
      label: t('reports-count'),
      value: whole(total.count),
      hint: t('reports-count-hint'),
      change: change(total.count, previous.total.count),
    },
    ...best,
  ]}
/>
<Headlines
  figures={[
    {
      label: t('reports-basket'),
      value: money(average_basket ?? '0'),
      hint: t('reports-basket-hint'),
      change: change(average_basket, previous.average_basket),
    },
    ...(hasCosts ? margins : []),
    { label: t('reports-before'), value: money(previous.total.amount), hint: periodName(previous) },
  ]}
/>
{#if hasCosts && Number(total.uncosted) !== 0}
  <p class="note warn">{t('margin-uncosted', { amount: money(total.uncosted ?? '0') })}</p>
{/if}
