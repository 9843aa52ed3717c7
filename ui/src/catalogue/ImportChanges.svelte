<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t, tIfKnown } from '../i18n';
  import { decimal, money, percent, unitCost } from '../i18n/format';
  import ImportTally from './ImportTally.svelte';
  import ProblemList from './ProblemList.svelte';

  const FIRST = 8;
  /** Enough to see that a new product's columns were understood. */
  const TELLING = ['price', 'cost', 'tax_percent', 'stock', 'category', 'barcode'];
  const FLAGS = ['by_weight', 'tracks_stock', 'archived'];

  let { report }: { report: Schemas['ImportReport'] } = $props();
  // What is overwritten matters more than what is new.
  const changes = $derived(report.changes.toSorted((a, b) => Number(a.is_new) - Number(b.is_new)));
  const total = $derived(report.added + report.changed);

  // Two tills both number from 10001, and the same SKU then means different goods.
  const renames = $derived(
    changes.some(({ is_new, fields }) => !is_new && fields.some(({ field }) => field === 'name')),
  );

  const label = (field: string) =>
    tIfKnown(`import-role-${field === 'parent_sku' ? 'parent' : field}`) ?? t('import-more-barcodes');

  function shown(field: string, value: string) {
    if (!value) return field === 'price' ? t('catalogue-open') : '–';
    if (field === 'price') return money(value);
    if (field === 'cost') return unitCost(value);
    if (field === 'tax_percent') return percent(value);
    if (['stock', 'low_stock', 'full_stock'].includes(field)) return decimal(value);
    if (FLAGS.includes(field)) return value === 'true' ? t('common-yes') : t('common-no');
    return value;
  }
</script>

{#snippet list(some: Schemas['ImportChange'][])}
  <ul>
    {#each some as { name, is_new, fields }, at (at)}
      <li>
        <p class="row">
          <b class="grow">{name}</b>{#if is_new}<span class="badge good">{t('import-is-new')}</span>{/if}
        </p>
        <p class="small fields-changed">
          {#each fields.filter(({ field }) => !is_new || TELLING.includes(field)) as { field, before, after } (field)}
            <span>
              <span class="muted">{label(field)}</span>
              {is_new || (!before && field !== 'price') ? '' : `${shown(field, before)} → `}{shown(field, after)}
            </span>
          {/each}
        </p>
      </li>
    {/each}
  </ul>
{/snippet}

<section class="card stack">
  <h2>{t('import-changes')}</h2>
  <ImportTally {report} />
  {#if renames}<p class="note warn small">{t('import-renames')}</p>{/if}
  {#each report.warnings as { message }, at (at)}<p class="note warn small">{message}</p>{/each}
  {#if report.regrouped > 0}<p class="muted">{t('import-regrouped', { count: report.regrouped })}</p>{/if}
  {#if report.skipped_count > 0}
    <details open={report.skipped_count <= FIRST}>
      <summary>{t('import-skipped', { count: report.skipped_count })}</summary>
      <ProblemList problems={report.skipped} total={report.skipped_count} />
    </details>
  {/if}
  {#if total > 0}
    <div>
      {@render list(changes.slice(0, FIRST))}
      {#if total > FIRST}
        <details>
          <summary>{t('import-more', { count: total - FIRST })}</summary>
          {@render list(changes.slice(FIRST))}
          {#if total > changes.length}<p class="muted">{t('import-more', { count: total - changes.length })}</p>{/if}
        </details>
      {/if}
    </div>
  {:else if report.regrouped + report.bad_rows === 0}
    <p class="muted">{t('import-nothing')}</p>
  {/if}
</section>

<style>
  li {
    padding: 9px 0;
    border-top: 1px solid var(--line);
  }
  .fields-changed {
    display: flex;
    flex-wrap: wrap;
    column-gap: 14px;
  }
</style>
