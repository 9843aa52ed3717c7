<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import CellField from '../kit/CellField.svelte';
  import ImportProblem from './ImportProblem.svelte';
  import { needsRate, type Upload } from './upload.svelte';

  const FIRST = 8;
  /** Without its name a row is nothing, and without its tax it would be sold untaxed. */
  const NEEDED: Schemas['ColumnRole'][] = ['name', 'tax_percent', 'tax_flag', 'taxable'];

  type Problem = Schemas['ImportProblem'];
  let { report, upload }: { report: Schemas['ImportReport']; upload: Upload } = $props();

  // One fault in a column is often on every row, and is listed once with the way out.
  const groups = $derived(
    [...new Set(report.problems.map(({ column }) => column))].map((column) => ({
      column,
      problems: report.problems.filter((problem) => problem.column === column),
    })),
  );
  const mayIgnore = (column: string) =>
    report.columns.some(({ heading, role }) => heading === column && !NEEDED.includes(role));
  const rowsWithoutRate = (problems: Problem[]) => problems.filter(needsRate).flatMap(({ row }) => row ?? []);
  /** By their places, so that a field keeps what is being typed when the problems around it go. */
  const byPlace = (problems: Problem[]) =>
    new Map(
      problems.map((problem) => [
        problem.cell ? `${problem.row} ${problem.cell.column}` : `${problem.row} ${problem.message}`,
        problem,
      ]),
    );
</script>

{#snippet lines(problems: Problem[])}
  {#each byPlace(problems) as [place, problem] (place)}<ImportProblem {problem} {upload} />{/each}
{/snippet}

<section class="card flush">
  <div class="note bad" role="alert">
    <h2>{t('import-problems', { count: report.problem_count })}</h2>
    <p class="small">{t('import-problems-hint')}</p>
  </div>
  <ul class="divided">
    {#each groups as { column, problems } (column)}
      <li>
        {#if column}
          <div class="row">
            <h3 class="grow">{column}</h3>
            {#if mayIgnore(column)}<button class="button" onclick={() => upload.ignore(column)}>
                {t('import-ignore')}
              </button>{/if}
          </div>
        {/if}
        {#if rowsWithoutRate(problems).length > 1 && problems.some(({ code }) => code === 'several_taxes')}
          {const rows = $derived(rowsWithoutRate(problems))}
          <CellField
            label={t('import-rate-of-all', { count: rows.length })}
            kind="rate"
            value=""
            onsave={async (rate) => upload.setRate(rows, rate)}
          />
        {/if}
        {@render lines(problems.slice(0, FIRST))}
        {#if problems.length > FIRST}
          <details>
            <summary>{t('import-more', { count: problems.length - FIRST })}</summary>
            {@render lines(problems.slice(FIRST))}
          </details>
        {/if}
      </li>
    {/each}
    {#if report.problem_count > report.problems.length}
      <li class="muted">{t('import-more', { count: report.problem_count - report.problems.length })}</li>
    {/if}
  </ul>
</section>

<style>
  .note {
    padding: 14px 18px;
    border-radius: 0;
  }
</style>
