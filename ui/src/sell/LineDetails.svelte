<script lang="ts">
  import type { Schemas } from '../api/client';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';

  let { line }: { line: Schemas['BasketLine'] } = $props();
  const extras = $derived(line.extras.map(({ name, price }) => (Number(price) ? `${name} +${money(price)}` : name)));
</script>

{#if extras.length > 0}<span>{extras.join(', ')}</span>{/if}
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
  span {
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
