<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';

  let { problems, total }: { problems: Schemas['ImportProblem'][]; total: number } = $props();
</script>

<ul class="small">
  {#each problems as { row, column, message }, at (at)}
    <li>
      {#if row}<b>{[t('import-row', { row }), column].filter(Boolean).join(', ')}:</b>{/if}
      {message}
    </li>
  {/each}
  {#if total > problems.length}<li class="muted">{t('import-more', { count: total - problems.length })}</li>{/if}
</ul>

<style>
  li + li {
    margin-top: 6px;
  }
</style>
