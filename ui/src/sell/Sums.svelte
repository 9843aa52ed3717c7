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

{#snippet large(label: string, amount: string)}
  <p class="row total">
    <span class="grow">{label}</span><output class="figure" aria-label={label}>{money(amount)}</output>
  </p>
{/snippet}

{#each exchange?.paid_back ?? [] as back, at (at)}
  {@render large(t('swap-back-as', { tender: tenderName(back) }), back.amount)}
{:else}
  {@render large(exchange ? t('pay-to-pay') : t('sell-total'), (exchange ? basket?.left_to_pay : basket?.total) ?? '0')}
{/each}

<style>
  .saved {
    color: var(--good);
    font-weight: 600;
  }
  .total {
    align-items: baseline;
    margin-bottom: 10px;
    font-size: 18px;
    font-weight: 600;
    line-height: 1.2;
  }
  output {
    font-size: 40px;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.4;
  }
</style>
