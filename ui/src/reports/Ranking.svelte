<script lang="ts">
  import { t } from '../i18n';

  const [FIRST, MORE] = [6, 20];

  interface Props {
    title: string;
    /** `size` is only the bar's length; `value` is what is read. */
    rows: { name: string; value: string; size: number; detail?: string; tone?: string }[];
    none?: string;
  }
  let { title, rows, none }: Props = $props();
  let shown = $state(FIRST);
  const longest = $derived(rows.reduce((most, { size }) => Math.max(most, size), 0) || 1);
</script>

<section class="card stack" aria-label={title}>
  <h3>{title}</h3>
  {#if rows.length > 0}
    <ol class="stack">
      {#each rows.slice(0, shown) as { name, value, size, detail, tone }, at (at)}
        <li class={tone}>
          <p class="row">
            <span class="grow">{name}</span>
            {#if detail}<span class="muted small figure">{detail}</span>{/if}
            <b class="figure">{value}</b>
          </p>
          <div class="track"><div style:width="{Math.max(0, size / longest) * 100}%"></div></div>
        </li>
      {/each}
    </ol>
  {:else}
    <p class="muted">{none ?? t('reports-fiscal-nothing')}</p>
  {/if}
  {#if rows.length > shown}<button class="button" onclick={() => (shown += MORE)}>{t('reports-show-more')}</button>{/if}
</section>

<style>
  ol {
    gap: 10px;
  }
  .row {
    align-items: baseline;
  }
  .figure {
    flex: none;
  }
  .track {
    margin-top: 4px;
    border-radius: 3px;
    background: var(--sunken);
  }
  .track div {
    height: 6px;
    border-radius: 3px;
    background: var(--tone, var(--accent));
  }
</style>
