<script lang="ts">
  import { ArrowLeftRight, Ellipsis, FileText, Pencil, ShoppingBasket, UserRound, UserRoundPlus } from '@lucide/svelte';
  import { standingOf } from '../customers/wording';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import Empty from '../kit/Empty.svelte';
  import { shop } from '../shell/shop.svelte';
  import Line from './Line.svelte';
  import LineTools from './LineTools.svelte';
  import Returned from './Returned.svelte';
  import Sums from './Sums.svelte';
  import { till } from './till.svelte';

  const lines = $derived(till.basket?.lines ?? []);
  const selected = $derived(lines[till.selected]);
  let list = $state<HTMLOListElement>();
  const obstacle = $derived(lines.length > 0 ? till.basket?.obstacle : undefined);
  const account = $derived(till.basket?.account);
  const exchange = $derived(till.basket?.exchange);
  const paidBack = $derived(till.lastSale?.exchange?.paid_back ?? []);
</script>

<section aria-label={t('sell-basket')}>
  <div class="row head">
    <h2 class="grow">
      <button class="row" title={t('name-title')} aria-haspopup="dialog" onclick={() => till.open({ kind: 'name' })}>
        <span class="aside">{till.basket?.name || t('sell-basket')}</span><Pencil size={14} color="var(--muted)" />
      </button>
    </h2>
    {#if lines.length > 0}
      <button class="button park" onclick={() => till.report(till.swap())}>{t('sell-park')}</button>
    {/if}
    {#if shop.status?.uses.customers && !account}
      <button class="button icon" aria-label={t('customers-pick')} onclick={() => till.open({ kind: 'pickCustomer' })}>
        <UserRoundPlus size={20} />
      </button>
    {/if}
    <button class="button icon" aria-label={t('sell-menu')} onclick={() => till.open({ kind: 'more' })}>
      <Ellipsis />
    </button>
  </div>
  {#if account}
    <button class="row account" aria-haspopup="dialog" onclick={() => till.open({ kind: 'basketCustomer' })}>
      <UserRound size={18} /><b class="grow aside">{account.name}</b>
      <span class="small figure">{standingOf(account.balance).words}</span>
    </button>
  {/if}
  {#if till.basket?.company_invoice}
    <button class="row account" aria-haspopup="dialog" onclick={() => till.open({ kind: 'companyInvoice' })}>
      <FileText size={18} /><b class="grow aside">{t('company-title')}</b>
      <span class="small">{t(`company-use-${till.basket.company_invoice}`)}</span>
    </button>
  {/if}

  <div class="goods">
    {#if exchange}<Returned {exchange} />{/if}
    {#if lines.length > 0}
      <ol bind:this={list}>
        {#each lines as line, at (at)}<Line {line} {at} />{/each}
      </ol>
      {#if list && selected}<LineTools line={selected} at={till.selected} {list} />{/if}
    {:else if exchange}
      <Empty icon={ArrowLeftRight} title={t('swap-ready')} hint={t('swap-ready-hint')} />
    {:else}
      <Empty icon={ShoppingBasket} title={t('sell-ready')} hint={t('sell-ready-hint')} />
    {/if}
  </div>
  {#if lines.length === 0 && shop.status && !shop.status.shift_open}
    <a class="button opening" href="#/shift">{t('sell-no-shift')}</a>
  {/if}

  <div class="foot">
    {#if till.lastSale}
      <a class="row small muted" href="#/sales/{till.lastSale.id}">
        <span class="grow">{t('sell-last-sale', { number: till.lastSale.document.number })}</span>
        <span class="figure">
          {paidBack.length > 0
            ? t('swap-went-back', { amounts: paidBack.map(({ amount }) => money(amount)).join(' + ') })
            : `${t('pay-change')} ${money(till.lastSale.change)}`}
        </span>
      </a>
    {/if}
    {#if till.basket?.customer && !till.basket.company_invoice}
      <p class="small aside">{till.basket.customer.name} {till.basket.customer.tax_id}</p>
    {/if}
    {#if till.basket?.note}<p class="small muted aside">{till.basket.note}</p>{/if}
    <Sums />
    {#if obstacle}<p class="note bad small obstacle" role="alert">{obstacle}</p>{/if}
    <button class="button primary large" disabled={!till.mayPay} onclick={till.startPayment}>
      {exchange ? t('swap-finish') : t('sell-pay')} <kbd>F9</kbd>
    </button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(340px, 31vw, 460px);
    border-left: 1px solid var(--line);
    background: var(--surface);
    overflow-y: auto;
    /* A scan then lays out and paints nothing around it. */
    contain: strict;
  }
  .head {
    flex: none;
    gap: 6px;
    height: 60px;
    padding: 0 10px 0 20px;
  }
  h2 button {
    gap: 4px;
    width: 100%;
    height: var(--target);
  }
  .park {
    padding: 0 10px;
    font-size: 14px;
  }
  .account {
    flex: none;
    height: var(--target);
    margin: 0 8px 6px;
    padding: 0 12px;
    border-radius: 10px;
    background: var(--sunken);
    text-align: left;
  }
  .goods {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 120px;
    padding: 0 8px 8px;
    overflow-y: auto;
    contain: strict;
  }
  .foot {
    display: flex;
    flex-direction: column;
    min-height: 0;
    padding: 12px 20px 16px;
    border-top: 1px solid var(--line);
  }
  .foot > :global(:not(.obstacle)) {
    flex: none;
  }
  .obstacle {
    min-height: 56px;
    max-height: 30vh;
    overflow-y: auto;
    margin-bottom: 10px;
  }
  .opening {
    margin: 0 20px 16px;
  }
  .aside {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .foot a {
    min-height: var(--target);
    margin-top: -12px;
    outline-offset: -2px;
    text-decoration: none;
  }
</style>
