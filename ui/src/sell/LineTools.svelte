<script lang="ts">
  import { MessageSquareText, Minus, Percent, Plus, Trash2 } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { till } from './till.svelte';

  interface Props {
    line: Schemas['BasketLine'];
    at: number;
    /** That of the basket's lines. */
    list: HTMLOListElement;
  }
  let { line, at, list }: Props = $props();

  /** One set of buttons moves from line to line, since making them takes longer than the rest of a scan. */
  function joinLine(tools: HTMLElement) {
    const row = line && list.children[at];
    if (row && tools.parentElement !== row) row.append(tools);
    row?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div hidden>
  <div class="row tools" {@attach joinLine}>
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
</div>

<style>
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
