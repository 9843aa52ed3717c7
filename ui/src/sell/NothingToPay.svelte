<script lang="ts">
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import PaidBack from './PaidBack.svelte';
  import type { Paying } from './payment.svelte';
  import Verdict from './Verdict.svelte';

  let { paying }: { paying: Paying } = $props();
  const { total, exchange } = $derived(paying.basket);
</script>

<div class="due">
  {#if exchange?.paid_back.length}
    <PaidBack payments={exchange.paid_back} isRecorded={false} />
    <p>{t('swap-back-afterwards')}</p>
  {:else}
    <p class="even">{t('swap-even')}</p>
  {/if}
  <p class="muted">
    {t('swap-new-goods')}
    {money(total)} · {t('swap-returned-goods')}
    {money(exchange?.value ?? '0')}
  </p>
  <Verdict {paying} />
</div>
<button class="button large primary" onclick={paying.takeNothing}>
  {t('swap-finish')} <kbd>{t('common-enter-key')}</kbd>
</button>

<style>
  .due {
    text-align: center;
  }
  .even {
    margin: 16px 0;
    font-size: 28px;
    font-weight: 700;
  }
</style>
