<script lang="ts">
  import { X } from '@lucide/svelte';
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import { till } from './till.svelte';

  let { exchange }: { exchange: Schemas['BasketExchange'] } = $props();
</script>

<div class="returned" role="group" aria-label={t('swap-of', { number: exchange.number })}>
  <div class="row">
    <h3 class="grow">{t('swap-of', { number: exchange.number })}</h3>
    <button class="button quiet icon" aria-label={t('swap-drop')} onclick={() => till.report(till.dropExchange())}>
      <X size={18} />
    </button>
  </div>
  {#each exchange.lines as { description, quantity, total }, at (at)}
    <p class="row small">
      <span class="grow">{decimal(quantity)} × {description}</span><span class="figure">−{money(total)}</span>
    </p>
  {/each}
  {#if exchange.is_returned}<p class="small">{t('swap-is-returned')}</p>{/if}
</div>

<style>
  .returned {
    margin-bottom: 6px;
    padding: 0 0 10px 12px;
    border-radius: var(--radius);
    background: var(--warn-soft);
  }
  h3 {
    color: var(--warn);
  }
  p {
    align-items: baseline;
    padding-right: 12px;
  }
</style>
