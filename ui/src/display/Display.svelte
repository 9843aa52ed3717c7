<script lang="ts">
  import { api, ask, type Schemas } from '../api/client';
  import { remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Picture from '../receipt/Picture.svelte';
  import LineDetails from '../sell/LineDetails.svelte';
  import { tenderName } from '../sell/tenders';

  let { status }: { status: Schemas['Status'] } = $props();
  const display = remote(
    () => ask(api.GET('/v1/display')),
    () => status,
  );
  const basket = $derived(display.value?.basket);
  const paid = $derived(display.value?.paid);
  const isPartPaid = $derived(Boolean(basket?.lines.length && (basket.part_payments.length > 0 || basket.exchange)));
</script>

{#snippet due(label: string, amount: string)}
  <p class="row"><span class="grow">{label}</span><span class="huge figure">{money(amount)}</span></p>
{/snippet}

<main>
  <h1>{status.shop_name}</h1>
  {#if basket?.pix_code}
    <div class="middle">
      <div>
        <p>{t('display-scan')}</p>
        <p class="huge figure">{money(basket.pix_code.amount)}</p>
        {#if basket.charge?.state === 'unknown'}<p class="muted">{t('display-checking')}</p>{/if}
      </div>
      {#if basket.pix_code.qr}<Picture
          picture={basket.pix_code.qr}
          label={t('pix-code')}
          width="min(40vw, 70vh)"
        />{/if}
    </div>
  {:else if basket?.charge}
    {const { state, method, was_cancelled, amount, instalments: count } = $derived(basket.charge)}
    <div class="middle">
      <div>
        <p>
          {state === 'waiting' && method === 'card' && !was_cancelled
            ? t('display-use-terminal')
            : t('display-checking')}
        </p>
        <p class="huge figure">{money(amount)}</p>
        {#if count > 1}<p>{t('charge-instalments', { count })}</p>{/if}
      </div>
    </div>
  {:else if paid}
    <div class="middle">
      <div>
        {#if !paid.refunded}<p class="muted">{t('sell-total')} {money(paid.total)}</p>{/if}
        {#each paid.paid_back as back, at (at)}
          <p>{t('display-back', { tender: tenderName(back) })}</p>
          <p class="huge figure">{money(back.amount)}</p>
        {:else}
          <p>{paid.refunded ? t('display-refunded') : t('pay-change')}</p>
          <p class="huge figure">{money(paid.refunded ?? paid.change)}</p>
        {/each}
        <p class="muted">{t('display-thanks')}</p>
      </div>
      {#if paid.qr}<Picture picture={paid.qr} label={t('receipt-qr')} width="min(34vw, 60vh)" />{/if}
    </div>
  {:else if basket && (basket.lines.length > 0 || basket.exchange)}
    <ul>
      {#each basket.lines as line, at (at)}
        <li class="row">
          <span class="grow">
            {line.description}
            <span class="details"><LineDetails {line} /></span>
          </span>
          <b class="figure">{money(line.total)}</b>
        </li>
      {/each}
      {#if basket.discount}
        <li class="row">
          <span class="grow">{t('sell-discount')}</span><b class="figure">−{money(basket.discount)}</b>
        </li>
      {/if}
      {#if isPartPaid}
        <li class="row"><span class="grow">{t('sell-total')}</span><b class="figure">{money(basket.total)}</b></li>
      {/if}
      {#each basket.exchange?.lines ?? [] as line, at (at)}
        <li class="row returned">
          <span class="grow">
            {t('display-returned', { quantity: decimal(line.quantity), goods: line.description })}
          </span>
          <b class="figure">−{money(line.total)}</b>
        </li>
      {/each}
      {#each basket.part_payments as part, at (at)}
        <li class="row">
          <span class="grow">{t('display-paid', { tender: tenderName(part) })}</span><b class="figure">
            −{money(part.amount)}
          </b>
        </li>
      {/each}
    </ul>
    <div class="total">
      {#if basket.saved}<p class="saved">{t('display-saved', { amount: money(basket.saved) })}</p>{/if}
      {#if basket.exchange && basket.lines.length === 0}
        {@render due(t('display-to-spend'), basket.exchange.value)}
      {:else}
        {#each basket.exchange?.paid_back ?? [] as back, at (at)}
          {@render due(t('display-back', { tender: tenderName(back) }), back.amount)}
        {:else}
          {@render due(isPartPaid ? t('pay-short') : t('sell-total'), basket.left_to_pay)}
        {/each}
      {/if}
    </div>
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
  .row {
    align-items: baseline;
  }
  .details {
    display: flex;
    flex-wrap: wrap;
    column-gap: 1em;
    font-size: 0.75em;
  }
  .returned {
    color: var(--warn);
  }
  .saved {
    margin-top: 1vh;
    color: var(--good);
    font-weight: 600;
  }
  .total {
    margin-top: auto;
    border-top: 1px solid var(--line);
  }
  .huge {
    font-size: 3.6em;
    font-weight: 700;
    letter-spacing: -0.03em;
  }
</style>
