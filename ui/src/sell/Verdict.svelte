<script lang="ts">
  import type { Schemas } from '../api/client';
  import { lost } from '../api/once.svelte';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { shop } from '../shell/shop.svelte';
  import type { Paying } from './payment.svelte';
  import { till } from './till.svelte';

  /** `inCash` is what would follow if the typed amount were cash. */
  let { paying, inCash }: { paying: Paying; inCash?: Schemas['Tendered'] } = $props();
</script>

<div class="verdict">
  {#if till.paying}
    <p class="note plain" role="status">{shop.status?.issues_at_once ? t('at-once-issuing') : t('pay-stamping')}</p>
  {:else if till.notSold}
    <p class="note warn" role="alert">{t('lost-not-sold')}</p>
  {:else if lost.doubts > 0}
    <p class="note bad small" role="alert">{t('lost-finding-out')}</p>
  {:else if till.inDoubt}
    <p class="note bad small" role="alert">{t('lost-in-doubt')}</p>
  {:else if paying.error}
    <p class="note bad" role="alert">{paying.error}</p>
  {:else if till.basket && till.basket.total !== paying.basket.total}
    <p class="note warn" role="alert">{t('pay-changed-to', { total: money(till.basket.total) })}</p>
  {:else if paying.remark && Number(paying.basket.left_to_pay) > 0 && !inCash}
    <p class="note warn" role="alert">{paying.remark}</p>
  {:else if inCash}
    <p class="note row {inCash.short ? 'warn' : 'good'}">
      <span class="grow">{inCash.short ? t('pay-short') : t('pay-change')}</span>
      <b class="figure">{money(inCash.short ?? inCash.change ?? '0')}</b>
    </p>
  {/if}
</div>

<style>
  .verdict {
    display: grid;
    min-height: 68px;
    margin-top: auto;
    padding-top: 8px;
  }
  p {
    align-content: center;
  }
  b {
    font-size: 24px;
  }
</style>
