<script lang="ts">
  import { t } from '../i18n';

  /** `change` is from the period before. */
  let { figures }: { figures: { label: string; value: string; hint: string; change?: string }[] } = $props();
</script>

<ul>
  {#each figures as { label, value, hint, change } (label)}
    <li class="card">
      <p class="muted small row">
        <span class="grow">{label}</span>{#if change}<b class="figure" title={t('reports-change')}>{change}</b>{/if}
      </p>
      <p class={['figure', 'value', { long: value.length > 12 }]}>{value}</p>
      <p class="muted small">{hint}</p>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 14px;
  }
  .value {
    font-size: 24px;
    font-weight: 700;
    line-height: 38px;
    letter-spacing: -0.02em;
  }
  .long {
    font-size: 20px;
  }
  @media (max-width: 700px) {
    ul {
      grid-auto-flow: row;
      grid-template-columns: 1fr 1fr;
      gap: 8px;
    }
    li {
      padding: 12px;
    }
    .value {
      font-size: 20px;
    }
    .long {
      font-size: 16px;
    }
  }
</style>
