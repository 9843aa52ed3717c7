<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Schemas } from '../api/client';
  import { t, tIfKnown } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import { isAnyPix, tenderName } from '../sell/tenders';
  import Columns from './Columns.svelte';
  import { hourName, hourSpan, longDay, shortDay } from './labels';
  import Margins from './Margins.svelte';
  import Ranking from './Ranking.svelte';
  import Summary from './Summary.svelte';
  import TaxTable from './TaxTable.svelte';

  /** The exports hold the rest. */
  const RANKED = 200;

  type Figure = Schemas['Figure'];
  let { report, children }: { report: Schemas['Analytics']; children?: Snippet } = $props();
  const { total, days, currency } = $derived(report);

  const hasCosts = $derived(Boolean(total.margin_percent) || Number(total.cost ?? 0) !== 0);

  const methodName = (method: string) =>
    method === 'rounding' ? t('reports-rounding') : (tIfKnown(`method-${method}`) ?? method);

  const kindName = (kind: string) => tenderName({ method: isAnyPix(kind) ? 'transfer' : 'card', kind });

  const hours = $derived(
    Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, '0')).map(
      (key) => report.hours.find((hour) => hour.key === key) ?? { key, amount: '0', count: 0 },
    ),
  );

  const ranked = (figures: Figure[], name: (key: string) => string, detail?: (figure: Figure) => string) =>
    figures.slice(0, RANKED).map((figure) => ({
      name: name(figure.key),
      value: money(figure.amount),
      size: Number(figure.amount),
      detail: detail?.(figure),
    }));
  // Two products of one name are told apart by their SKU.
  const products = $derived.by(() => {
    const shown = report.products.slice(0, RANKED);
    const hasNamesake = (figure: Figure) => shown.some((other) => other !== figure && other.key === figure.key);
    return shown.map((figure) =>
      figure.sku && hasNamesake(figure) ? { ...figure, key: `${figure.key} (${figure.sku})` } : figure,
    );
  });
  const tenders = $derived(report.tenders.filter(({ count, amount }) => count > 0 || /[1-9]/.test(amount)));
</script>

<Summary {report} {hasCosts} />
{@render children?.()}
{#if days.length > 1}<Columns title={t('reports-by-day')} bars={days} {currency} short={shortDay} long={longDay} />{/if}
<Columns title={t('reports-by-hour')} bars={hours} {currency} short={hourName} long={hourSpan} />
<div class="halves">
  <Ranking
    title={t('reports-products')}
    rows={ranked(products, String, ({ quantity }) => t('reports-sold', { quantity: decimal(quantity) }))}
  />
  <Ranking
    title={t('reports-categories')}
    rows={ranked(report.categories, (key) => key || t('catalogue-no-category'))}
  />
  <Ranking
    title={t('reports-cashiers')}
    rows={ranked(report.cashiers, String, ({ count }) => t('reports-transactions', { count }))}
  />
  <Ranking title={t('reports-tenders')} rows={ranked(tenders, methodName)} />
  {#if report.tender_kinds.length > 0}
    <Ranking title={t('reports-tender-kinds')} rows={ranked(report.tender_kinds, kindName)} />
  {/if}
  {#if report.offers.length > 0}
    <Ranking title={t('reports-offers')} rows={ranked(report.offers, String)} />
  {/if}
  {#if report.losses?.length}
    <Ranking
      title={t('reports-losses')}
      rows={report.losses.map(({ reason, cost }) => ({
        name: t(`stock-reason-${reason}`),
        value: money(cost),
        size: Number(cost),
      }))}
    />
  {/if}
</div>
{#if hasCosts}<Margins {report} />{/if}
<TaxTable rates={report.tax_rates} {total} />

<style>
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
