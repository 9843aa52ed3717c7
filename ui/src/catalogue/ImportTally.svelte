<script lang="ts">
  import type { Schemas } from '../api/client';
  import { language, t } from '../i18n';

  let { report }: { report: Schemas['ImportReport'] } = $props();
</script>

<ul>
  {#each ['added', 'changed', 'unchanged'] as const as kind (kind)}
    <li>
      <b class="figure">{report[kind].toLocaleString(language.locale)}</b>
      <span class="muted small">{t(`import-tally-${kind}`)}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
  li {
    display: grid;
    padding: 10px 4px;
    border-radius: 10px;
    background: var(--sunken);
    text-align: center;
  }
  b {
    font-size: 22px;
  }
</style>
