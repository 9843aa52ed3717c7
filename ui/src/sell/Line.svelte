<script lang="ts">
  import { MessageSquareText, Minus, Percent, Plus, Trash2 } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import LineDetails from './LineDetails.svelte';
  import { till } from './till.svelte';

  let { line, at }: { line: Schemas['BasketLine']; at: number } = $props();
  const selected = $derived(at === till.selected);
</script>

<li class={{ selected }} {@attach (row) => void (selected && line && row.scrollIntoView({ block: 'nearest' }))}>
  <button class="line" aria-expanded={selected} onclick={() => (till.selected = at)}>
    <b>{line.description}</b>
    <b class="figure">{money(line.total)}</b>
    <span class="small details"><LineDetails {line} /></span>
  </button>
  {#if selected}
    <div class="row tools">
      {#if !line.by_weight}
        <button
          class="button icon"
          data-each-tap="units"
          aria-label={t('sell-fewer')}
          disabled={line.quantity === '1'}
          onclick={() => till.report(till.change(at, { add: -1 }))}
        >
          <Minus size={18} />
        </button>
        <button
          class="button icon"
          data-each-tap="units"
          aria-label={t('sell-one-more')}
          onclick={() => till.report(till.change(at, { add: 1 }))}
        >
          <Plus size={18} />
        </button>
      {/if}
      <button class="button quantity" onclick={() => till.open({ kind: 'quantity', line: at })}>
        {line.by_weight ? t('sell-weight') : t('sell-quantity-short')}
      </button>
      <button
        class="button icon"
        aria-label={t('sell-line-discount')}
        onclick={() => till.open({ kind: 'discount', line: at })}
      >
        <Percent size={18} />
      </button>
      <button
        class="button icon"
        aria-label={t('choose-edit')}
        onclick={() => till.open({ kind: 'lineExtras', line: at })}
      >
        <MessageSquareText size={18} />
      </button>
      <button class="button icon danger" aria-label={t('sell-remove')} onclick={() => till.report(till.remove(at))}>
        <Trash2 size={18} />
      </button>
    </div>
  {/if}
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
  .tools {
    gap: 3px;
    padding: 0 8px 8px;
  }
  .quantity {
    padding: 0 7px;
  }
  .danger {
    margin-left: auto;
  }
</style>
