<script lang="ts">
  import { t } from '../i18n';
  import NumberPrompt from '../kit/NumberPrompt.svelte';
  import { till } from './till.svelte';

  let { line, onclose }: { line?: number; onclose: () => void } = $props();
  let by = $state<'percent' | 'amount'>('percent');

  function apply(typed: string) {
    const discount = by === 'percent' ? { percent: typed } : { amount: typed };
    return line === undefined ? till.describe({ discount }) : till.change(line, { discount });
  }
</script>

<NumberPrompt
  title={line === undefined ? t('sell-basket-discount') : (till.basket?.lines[line]?.description ?? '')}
  label={t(`sell-discount-by-${by}-hint`)}
  kind={by === 'amount' ? 'money' : 'rate'}
  onenter={apply}
  {onclose}
>
  <div class="row">
    {#each ['percent', 'amount'] as const as kind (kind)}
      <button type="button" class="button grow" aria-pressed={by === kind} onclick={() => (by = kind)}>
        {t(`sell-discount-by-${kind}`)}
      </button>
    {/each}
  </div>
</NumberPrompt>
