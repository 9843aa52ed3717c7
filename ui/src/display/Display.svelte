<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Picture from '../receipt/Picture.svelte';
  import { tenderName } from '../sell/tenders';

  let { status }: { status: Schemas['Status'] } = $props();
  const display = remote(
    () => ask(api.GET('/v1/display')),
    () => status,
  );
  const basket = $derived(display.value?.basket);
  const paid = $derived(display.value?.paid);
</script>

<main>
  <h1>{status.shop_name}</h1>
  {#if paid}
    <div class="middle">
      <div>
        {#if !paid.refunded}<p class="muted">{t('sell-total')} {money(paid.total)}</p>{/if}
        <p>{paid.refunded ? t('display-refunded') : t('pay-change')}</p>
        <p class="huge figure">{money(paid.refunded ?? paid.change)}</p>
        <p class="muted">{t('display-thanks')}</p>
      </div>
      {#if paid.qr}<Picture picture={paid.qr} label={t('receipt-qr')} width="min(34vw, 60vh)" />{/if}
    </div>
  {:else if basket?.lines.length}
    <ul>
      {#each basket.lines as line, at (at)}
        <li class="row">
          <span class="grow">
            {line.description}
            <span class="muted">
              {t('sell-times', {
                quantity: decimal(line.quantity),
                unit: line.by_weight ? 'kg' : 'each',
                price: money(line.unit_price),
              })}{line.discount ? t('sell-off', { amount: money(line.discount) }) : ''}
            </span>
          </span>
          <b class="figure">{money(line.total)}</b>
        </li>
      {/each}
      {#if basket.discount}
        <li class="row">
          <span class="grow">{t('sell-discount')}</span><b class="figure">−{money(basket.discount)}</b>
        </li>
      {/if}
      {#if basket.part_payments.length > 0}
        <li class="row"><span class="grow">{t('sell-total')}</span><b class="figure">{money(basket.total)}</b></li>
      {/if}
      {#each basket.part_payments as part, at (at)}
        <li class="row">
          <span class="grow">{t('display-paid', { tender: tenderName(part) })}</span><b class="figure">
            −{money(part.amount)}
          </b>
        </li>
      {/each}
    </ul>
    <p class="row total">
      <span class="grow">{basket.part_payments.length > 0 ? t('pay-short') : t('sell-total')}</span><span
        class="huge figure"
      >
        {money(basket.left_to_pay)}
      </span>
    </p>
  {:else}
    <p class="middle huge">{t('display-welcome')}</p>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    gap: 3vh;
    height: 100%;
    padding: 5vh 5vw;
    font-size: max(18px, 3.8vh);
  }
  h1 {
    color: var(--accent-ink);
    font-size: 1.2em;
  }
  /* The newest lines stay in view. */
  ul {
    display: flex;
    flex-direction: column;
    justify-content: flex-end;
    gap: 1.4vh;
    overflow: hidden;
  }
  .middle {
    display: flex;
    gap: 6vw;
    align-items: center;
    margin: auto;
  }
  .total {
    align-items: baseline;
    margin-top: auto;
    border-top: 1px solid var(--line);
  }
  .huge {
    font-size: 3.6em;
    font-weight: 700;
    letter-spacing: -0.03em;
  }
</style>
