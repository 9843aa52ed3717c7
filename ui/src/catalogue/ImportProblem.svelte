<script lang="ts">
  import { untrack } from 'svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import CellField from '../kit/CellField.svelte';
  import { needsRate, type Upload } from './upload.svelte';

  let { problem, upload }: { problem: Schemas['ImportProblem']; upload: Upload } = $props();
  const { row, column, cell, code, message } = $derived(problem);
  let text = $state(untrack(() => cell?.text ?? ''));
</script>

<div class="row">
  <p class="small grow">
    {#if row}<b class="figure">{t('import-row', { row })}:</b>{/if}
    {code === 'no_tax_rate' ? t('import-needs-rate') : message}
  </p>
  {#if row && needsRate(problem)}
    <div class="mend">
      <CellField
        label={t('import-rate-of', { row })}
        bare
        kind="rate"
        placeholder="%"
        value={String(upload.rates.find((rate) => rate.row === row)?.tax_percent ?? '')}
        onsave={async (rate) => upload.setRate([row], rate)}
      />
    </div>
  {:else if row && cell}
    <div class="mend">
      <input
        data-scans="enter"
        aria-label={t('import-mend', { row, column: column ?? '' })}
        bind:value={text}
        onchange={() => upload.mend(row, cell.column, text)}
      />
    </div>
  {/if}
</div>

<style>
  .row {
    margin-block: 6px;
  }
  .mend {
    flex: none;
    width: 160px;
  }
</style>
