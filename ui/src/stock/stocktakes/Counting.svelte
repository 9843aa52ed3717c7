<script lang="ts">
  import { t } from '../../i18n';
  import CellField from '../../kit/CellField.svelte';
  import { amountOf, numberKindOf } from '../amounts';
  import GoodsEntry from '../GoodsEntry.svelte';
  import Missed from '../Missed.svelte';
  import type { Tally } from './tally.svelte';

  let { tally }: { tally: Tally } = $props();
</script>

<GoodsEntry intake={tally.intake} />
{#each tally.run ? [tally.run] : [] as run (run)}
  <section class="card row" aria-label={t('stocktake-last')}>
    <div class="grow" role="status">
      <h2>{run.product.name}</h2>
      <p class="muted">{t('stocktake-in-all', { quantity: amountOf(run.product, run.counted) })}</p>
    </div>
    <div class="here">
      <CellField
        eager
        label={run.product.by_weight ? t('stocktake-kilos-here') : t('stocktake-here')}
        kind={numberKindOf(run.product)}
        bounds={{ usual: 1_000 }}
        required
        value={run.here}
        onsave={(here) => tally.correct(run, here)}
      />
    </div>
  </section>
{/each}
<Missed intake={tally.intake} />

<style>
  section {
    padding-block: 12px;
    border-color: transparent;
    background: var(--accent-soft);
  }
  .here {
    width: 160px;
  }
  .here :global(input) {
    font-size: 22px;
    font-weight: 700;
  }
</style>
