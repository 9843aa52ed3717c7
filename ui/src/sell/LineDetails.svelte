<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';

  let { line }: { line: Schemas['BasketLine'] } = $props();
</script>

{#if line.extras.length > 0}
  <span>
    {#each line.extras as { name, price }, at (at)}
      {const words = $derived((at > 0 ? ', ' : '') + name + (Number(price) ? ' ' : ''))}
      {words}{#if Number(price)}<span class="figure">+{money(price)}</span>{/if}
    {/each}
  </span>
{/if}
{#if line.note}<span><i>{line.note}</i></span>{/if}
<span class="muted sum">
  {t('sell-times', {
    quantity: decimal(line.quantity),
    unit: line.by_weight ? 'kg' : 'each',
    price: money(line.unit_price),
  })}{line.discount ? t('sell-off', { amount: money(line.discount) }) : ''}
</span>
{#each line.savings as { offer, amount }, at (at)}
  <span class="saving">{offer} <b class="figure">−{money(amount)}</b></span>
{/each}

<style>
  span:not(.figure) {
    display: block;
  }
  .sum {
    font-variant-numeric: tabular-nums;
  }
  .saving {
    color: var(--good);
  }
  b {
    font-weight: 600;
  }
</style>
