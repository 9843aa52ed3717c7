<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';

  let { report, onignore }: { report: Schemas['ImportReport']; onignore: (heading: string) => void } = $props();

  // One fault in a column is often on every row, and is listed once with the way out.
  const groups = $derived(
    [...new Set(report.problems.map(({ column }) => column))].map((column) => ({
      column,
      problems: report.problems.filter((problem) => problem.column === column),
    })),
  );
  const FIRST = 3;
  const mayIgnore = (column: string) =>
    report.columns.some(({ heading, role }) => heading === column && role !== 'name');
</script>

{#snippet lines(problems: Schemas['ImportProblem'][])}
  {#each problems as { row, code, message }, at (at)}
    <p class="small">
      {#if row}<b class="figure">{t('import-row', { row })}:</b>{/if}
      {code === 'no_tax_rate' ? t('import-needs-rate') : message}
    </p>
  {/each}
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
            {#if mayIgnore(column)}<button class="button" onclick={() => onignore(column)}>
                {t('import-ignore')}
              </button>{/if}
          </div>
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
  li p {
    margin-block: 6px;
  }
</style>
