<script lang="ts">
  import type { Schemas } from '../api/client';
  import { money } from '../i18n/format';
  import LineDetails from './LineDetails.svelte';
  import { till } from './till.svelte';

  let { line, at }: { line: Schemas['BasketLine']; at: number } = $props();
  const selected = $derived(at === till.selected);
</script>

<li class={{ selected }}>
  <button class="line" aria-expanded={selected} onclick={() => (till.selected = at)}>
    <b>{line.description}</b>
    <b class="figure">{money(line.total)}</b>
    <span class="small details"><LineDetails {line} /></span>
  </button>
</li>

<style>
  li {
    border-radius: var(--radius);
  }
  .selected {
    background: var(--accent-soft);
  }
  .line {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0 12px;
    width: 100%;
    padding: 9px 12px;
    text-align: left;
    outline-offset: -2px;
  }
  b {
    font-weight: 600;
  }
  .details {
    grid-column: 1 / -1;
  }
</style>
