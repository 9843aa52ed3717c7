<script lang="ts">
  import { Ellipsis, Minus, Percent, Plus, ShoppingBasket, Trash2 } from '@lucide/svelte';

  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';

  import Empty from '../kit/Empty.svelte';
  import { shop } from '../shell/shop.svelte';
  import { tenderName } from './tenders';
  import { till } from './till.svelte';

  const lines = $derived(till.basket?.lines ?? []);
  const obstacle = $derived(lines.length > 0 ? till.basket?.obstacle : undefined);
</script>

<section aria-label={t('sell-basket')}>
  <div class="row head">
    <h2 class="grow">{t('sell-basket')}</h2>
    {#if shop.status?.parked}
      <button class="button" onclick={() => till.open({ kind: 'parked' })}>
        {t('sell-parked-count', { count: shop.status.parked })}
      </button>
    {/if}
    {#if lines.length > 0}
      <button class="button" onclick={() => till.report(till.swap())}>{t('sell-park')}</button>
    {/if}
    <button class="button icon" aria-label={t('sell-menu')} onclick={() => till.open({ kind: 'more' })}>
      <Ellipsis />
    </button>
  </div>

  {#if lines.length === 0}
    <Empty icon={ShoppingBasket} title={t('sell-ready')} hint={t('sell-ready-hint')} />
    {#if shop.status && !shop.status.shift_open}<a class="button opening" href="#/shift">{t('sell-no-shift')}</a>{/if}
  {:else}
    <ol>
      {#each lines as line, at (at)}
        {const selected = $derived(at === till.selected)}
        <li class={{ selected }} {@attach (row) => void (selected && row.scrollIntoView({ block: 'nearest' }))}>
          <button class="line" aria-expanded={selected} onclick={() => (till.selected = at)}>
            <b>{line.description}</b>
            <b class="figure">{money(line.total)}</b>
            <span class="muted small figure">
              {t('sell-times', {
                quantity: decimal(line.quantity),
                unit: line.by_weight ? 'kg' : 'each',
                price: money(line.unit_price),
              })}{line.discount ? t('sell-off', { amount: money(line.discount) }) : ''}
            </span>
          </button>
          {#if selected}
            <div class="row tools">
              {#if !line.by_weight}
                <button
                  class="button icon"
                  data-each-tap="units"
                  aria-label={t('sell-fewer')}
                  disabled={line.quantity === '1'}
                  onclick={() => till.report(till.change(at, { add: -1 }))}
                >
                  <Minus size={18} />
                </button>
                <button
                  class="button icon"
                  data-each-tap="units"
                  aria-label={t('sell-one-more')}
                  onclick={() => till.report(till.change(at, { add: 1 }))}
                >
                  <Plus size={18} />
                </button>
              {/if}
              <button class="button" onclick={() => till.open({ kind: 'quantity', line: at })}>
                {line.by_weight ? t('sell-weight') : t('sell-quantity-short')}
              </button>
              <button
                class="button icon"
                aria-label={t('sell-line-discount')}
                onclick={() => till.open({ kind: 'discount', line: at })}
              >
                <Percent size={18} />
              </button>
              <span class="grow"></span>
              <button
                class="button icon danger"
                aria-label={t('sell-remove')}
                onclick={() => till.report(till.remove(at))}
              >
                <Trash2 size={18} />
              </button>
            </div>
          {/if}
        </li>
      {/each}
    </ol>
  {/if}

  <div class="foot">
    {#if till.lastSale}
      <a class="row small muted" href="#/sales/{till.lastSale.id}">
        <span class="grow">{t('sell-last-sale', { number: till.lastSale.document.number })}</span>
        <span class="figure">{t('pay-change')} {money(till.lastSale.change)}</span>
      </a>
    {/if}
    {#if till.basket?.customer}
      <p class="small aside">{till.basket.customer.name} {till.basket.customer.tax_id}</p>
    {/if}
    {#if till.basket?.note}<p class="small muted aside">{till.basket.note}</p>{/if}
    {#if till.basket?.discount}
      <p class="row muted">
        <span class="grow">{t('sell-discount')}</span><span class="figure">−{money(till.basket.discount)}</span>
      </p>
    {/if}
    <p class="row muted">
      <span class="grow">{t('sell-tax')}</span><span class="figure">{money(till.basket?.tax ?? '0')}</span>
    </p>
    {#each till.basket?.part_payments ?? [] as part, at (at)}
      <p class="row muted">
        <span class="grow">{t('pay-taken')}: {tenderName(part)}</span><span class="figure">{money(part.amount)}</span>
      </p>
    {/each}
    <p class="row total">
      <span class="grow">{t('sell-total')}</span><output class="figure" aria-label={t('sell-total')}>
        {money(till.basket?.total ?? '0')}
      </output>
    </p>
    {#if obstacle}<p class="note bad small obstacle" role="alert">{obstacle}</p>{/if}
    <button class="button primary large" disabled={!till.mayPay} onclick={till.startPayment}>
      {t('sell-pay')} <kbd>F9</kbd>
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
  }
  .head {
    flex: none;
    height: 60px;
    padding: 0 12px 0 20px;
  }
  ol {
    flex: 1;
    padding: 0 8px 8px;
    overflow-y: auto;
  }
  li {
    border-radius: var(--radius);
  }
  .selected {
    background: var(--accent-soft);
  }
  .line {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0 12px;
    width: 100%;
    padding: 9px 12px;
    text-align: left;
    outline-offset: -2px;
  }
  .line b {
    font-weight: 600;
  }
  .tools {
    padding: 0 12px 10px;
  }
  .foot {
    display: grid;
    flex: none;
    padding: 12px 20px 16px;
    border-top: 1px solid var(--line);
  }
  .obstacle {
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
    text-decoration: none;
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
