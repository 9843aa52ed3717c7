<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t, tIfKnown } from '../i18n';
  import { figure } from '../i18n/format';

  const FIRST = 8;

  let { report }: { report: Schemas['CustomerImport'] } = $props();
  const { problems, columns } = $derived(report);
</script>

<ul class="row wrap" aria-label={t('import-columns')}>
  {#each columns as { heading, field }, at (at)}
    <li class="note small {field ? 'good' : 'plain'}">
      {heading} → {field ? (tIfKnown(`customers-column-${field}`) ?? field) : t('import-role-ignored')}
    </li>
  {/each}
</ul>
{#if problems.length > 0}
  <div class="note bad" role="alert">
    <b>{t('customers-import-problems')}</b>
    {#each problems.slice(0, FIRST) as problem, at (at)}<p class="small">{problem}</p>{/each}
    {#if problems.length > FIRST}<p class="small">{t('import-more', { count: problems.length - FIRST })}</p>{/if}
  </div>
{:else}
  <ul class="tally">
    {#each ['added', 'changed', 'unchanged'] as const as kind (kind)}
      <li><b class="figure">{figure(report[kind])}</b> <span class="muted small">{t(`import-tally-${kind}`)}</span></li>
    {/each}
  </ul>
  <p class="muted" role="status">
    {t(report.added + report.changed > 0 ? 'customers-import-preview' : 'customers-import-nothing')}
  </p>
{/if}

<style>
  li.note {
    padding: 4px 10px;
  }
  .tally {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
  .tally li {
    display: grid;
    padding: 10px 4px;
    border-radius: 10px;
    background: var(--sunken);
    text-align: center;
  }
  .tally b {
    font-size: 22px;
  }
</style>
