<script lang="ts">
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { tenderName } from './tenders';
  import { till } from './till.svelte';

  const basket = $derived(till.basket);
  const exchange = $derived(basket?.lines.length ? basket.exchange : undefined);
</script>

{#snippet sum(label: string, amount: string, tone = 'muted')}
  <p class="row {tone}"><span class="grow">{label}</span><span class="figure">{amount}</span></p>
{/snippet}

{#if basket?.saved}{@render sum(t('sell-saved'), money(basket.saved), 'saved')}{/if}
{#if basket?.discount}{@render sum(t('sell-discount'), `−${money(basket.discount)}`)}{/if}
{@render sum(t('sell-tax'), money(basket?.tax ?? '0'))}
{#if basket && exchange}
  {@render sum(t('swap-new-goods'), money(basket.total))}
  {@render sum(t('swap-returned-goods'), `−${money(exchange.value)}`)}
{/if}
{#each basket?.part_payments ?? [] as part, at (at)}
  {@render sum(`${t('pay-taken')}: ${tenderName(part)}`, money(part.amount))}
{/each}

{#each exchange?.paid_back ?? [] as back, at (at)}
  <p class="row back">
    <span class="grow">{t('swap-back-as', { tender: tenderName(back) })}</span><b class="figure">
      {money(back.amount)}
    </b>
  </p>
{:else}
  {const label = $derived(exchange ? t('pay-to-pay') : t('sell-total'))}
  <p class="row total">
    <span class="grow">{label}</span><output class="figure" aria-label={label}>
      {money((exchange ? basket?.left_to_pay : basket?.total) ?? '0')}
    </output>
  </p>
{/each}

<style>
  .saved {
    color: var(--good);
    font-weight: 600;
  }
  .back {
    margin-bottom: 6px;
    color: var(--warn);
    font-weight: 600;
  }
  .back b {
    font-size: 28px;
  }
  .total {
    align-items: baseline;
    margin-bottom: 10px;
    font-size: 18px;
    font-weight: 600;
  }
  output {
    font-size: 40px;
    font-weight: 700;
    letter-spacing: -0.03em;
  }
</style>
