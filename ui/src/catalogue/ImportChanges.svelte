<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t, wordsFor } from '../i18n';
  import { decimal, money, percent } from '../i18n/format';
  import ImportTally from './ImportTally.svelte';

  const FIRST = 8;
  /** Enough to see that a new product's columns were understood. */
  const TELLING = ['price', 'tax_percent', 'stock', 'category', 'barcode'];

  let { report }: { report: Schemas['ImportReport'] } = $props();
  // What is overwritten matters more than what is new.
  const changes = $derived(report.changes.toSorted((a, b) => Number(a.is_new) - Number(b.is_new)));
  const total = $derived(report.added + report.changed);

  // Two tills both number from 10001, and the same SKU then means different goods.
  const renames = $derived(
    changes.some(({ is_new, fields }) => !is_new && fields.some(({ field }) => field === 'name')),
  );

  const label = (field: string) => wordsFor(t.importing.roles, field) ?? t.importing.moreBarcodes;

  function shown(field: string, value: string) {
    if (!value) return field === 'price' ? t.catalogue.open : '–';
    if (field === 'price') return money(value);
    if (field === 'tax_percent') return percent(value);
    if (field === 'stock' || field === 'low_stock') return decimal(value);
    return ['by_weight', 'tracks_stock', 'archived'].includes(field) ? t.importing.flag(value === 'true') : value;
  }
</script>

{#snippet list(some: Schemas['ImportChange'][])}
  <ul>
    {#each some as { name, is_new, fields }, at (at)}
      <li>
        <p class="row">
          <b class="grow">{name}</b>{#if is_new}<span class="badge good">{t.importing.isNew}</span>{/if}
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
  <h2>{t.importing.changes}</h2>
  <ImportTally {report} />
  {#if renames}<p class="note warn small">{t.importing.renames}</p>{/if}
  {#if total > 0}
    <div>
      {@render list(changes.slice(0, FIRST))}
      {#if total > FIRST}
        <details>
          <summary>{t.importing.more(total - FIRST)}</summary>
          {@render list(changes.slice(FIRST))}
          {#if total > changes.length}<p class="muted">{t.importing.more(total - changes.length)}</p>{/if}
        </details>
      {/if}
    </div>
  {:else}
    <p class="muted">{t.importing.nothing}</p>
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
