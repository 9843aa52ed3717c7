<script lang="ts">
  import { X } from '@lucide/svelte';
  import { onMount, tick, untrack } from 'svelte';
  import type { Schemas } from '../api/client';
  import GiveBack from '../charges/GiveBack.svelte';
  import { cardCodeIn } from '../customers/card-code';
  import PickCustomer from '../customers/PickCustomer.svelte';
  import { standingOf } from '../customers/wording';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { fill } from '../input/scanner';
  import { badScan } from '../input/sounds';
  import Dialog from '../kit/Dialog.svelte';
  import AllCharged from './AllCharged.svelte';
  import Charging from './Charging.svelte';
  import { missScan, takeScan } from './entry';
  import GiftCode from './GiftCode.svelte';
  import Missed from './Missed.svelte';
  import NothingToPay from './NothingToPay.svelte';
  import { Paying } from './payment.svelte';
  import StaticPix from './StaticPix.svelte';
  import { takesWithoutRetyping, tenderName } from './tenders';
  import Tenders from './Tenders.svelte';
  import { till } from './till.svelte';

  interface Props {
    seen: Schemas['Basket'];
    /** What was typed between asking for this and its opening. */
    typedAhead: string;
    onclose: () => void;
  }
  let { seen, typedAhead, onclose }: Props = $props();
  let tenders = $state<{
    amountField(): HTMLInputElement | null | undefined;
    onceReadable(action: () => unknown): void;
  }>();
  let asking = $state<'customer' | 'giftCard'>();
  let charging = $state<{ cancelInsteadOfClosing(): boolean }>();
  let returning = $state.raw<{ id: string; amount: string }>();

  const paying = new Paying(
    untrack(() => seen),
    () => tenders?.amountField(),
  );
  const { basket, parts } = $derived(paying);
  const isCovered = $derived(Boolean(basket.exchange) && parts.length === 0 && Number(basket.left_to_pay) <= 0);
  const isAllCharged = $derived(parts.some(({ charge_id }) => charge_id) && Number(basket.left_to_pay) <= 0);
  const staticCode = $derived(basket.pix_code?.reference ? basket.pix_code : undefined);
  const isCustomerPaying = $derived(Boolean(paying.chargeId || staticCode));

  $effect(() => {
    const latest = till.basket;
    if (latest) untrack(() => paying.noticeCharges(latest));
  });

  function dropPart({ charge_id, amount }: Schemas['Payment'], at: number) {
    if (charge_id) returning = { id: charge_id, amount };
    else void paying.dropPart(at);
  }

  function endReturning() {
    [returning, paying.remark, paying.error] = [undefined, '', ''];
    void paying.catchUp();
  }

  function close() {
    if (charging?.cancelInsteadOfClosing()) return;
    if (staticCode) return void paying.hideStaticCode();
    till.leavePayment();
    onclose();
  }

  async function takeGiftCard(code: string) {
    asking = undefined;
    // The scan has only just been taken back out of the amount, which still objects to it.
    await tick();
    if (till.paying || !tenders) badScan();
    else tenders.onceReadable(() => paying.takeGiftCard(code, paying.received));
  }

  function nameCustomer({ id }: Schemas['ListedCustomer']) {
    asking = undefined;
    void paying.nameCustomer(id);
  }

  /** A late item joins the basket. Once the payment has left, it is the next customer's. */
  function onscan(code: string) {
    const giftCode = cardCodeIn(code);
    if (giftCode) return void takeGiftCard(giftCode);
    if (!till.paying) close();
    takeScan(code);
  }

  onMount(() => {
    const field = tenders?.amountField();
    if (field) fill(field, typedAhead);
  });
</script>

<Dialog
  title={isCovered ? t('tender-exchange') : t('pay-title')}
  onclose={close}
  onscan={till.inDoubt || till.notSold ? undefined : isCustomerPaying ? missScan : onscan}
  locked={till.paying}
  wide
>
  {#snippet aside()}
    {#if tenders && takesWithoutRetyping()}
      <label class="tick" title={t('charge-by-hand-hint')}>
        <input
          type="checkbox"
          data-aside
          bind:checked={paying.byHand}
          onchange={() => tenders?.amountField()?.focus()}
        />
        {t('charge-by-hand')}
      </label>
    {/if}
  {/snippet}
  {#if paying.chargeId}
    {#key paying.chargeId}<Charging bind:this={charging} id={paying.chargeId} {paying} />{/key}
  {:else if staticCode}
    <StaticPix code={staticCode} {paying} />
  {:else if isAllCharged}
    <AllCharged {paying} />
  {:else if isCovered}
    <NothingToPay {paying} />
  {:else}
    <Tenders bind:this={tenders} {paying} onask={(what) => (asking = what)} />
    {#if basket.account}
      <p class="small account">
        <b>{basket.account.name}</b> · {standingOf(basket.account.balance).words} ·
        {t('buyer-available', { amount: money(basket.account.available) })}
      </p>
    {/if}
  {/if}
  {#if till.missed.length > 0 || parts.length > 0}
    <div class="stack in-sight">
      {#if till.missed.length > 0}<Missed />{/if}
      {#if parts.length > 0}
        <div class="row wrap">
          <span class="muted">{t('pay-taken')}</span>
          {#each parts as part, at (at)}
            <button
              class="button"
              title={part.charge_id ? t('charge-give-back') : t('common-remove')}
              disabled={isCustomerPaying || till.paying}
              onclick={() => dropPart(part, at)}
            >
              {tenderName(part)}
              {money(part.amount)}
              <X size={16} />
            </button>
          {/each}
        </div>
      {/if}
    </div>
  {/if}
</Dialog>

{#if returning}
  <GiveBack {...returning} onclose={endReturning} />
{:else if asking === 'customer'}
  <PickCustomer onpick={nameCustomer} onclose={() => (asking = undefined)} />
{:else if asking === 'giftCard'}
  <GiftCode oncode={takeGiftCard} onclose={() => (asking = undefined)} />
{/if}

<style>
  /* The tenders may be taller than the window. */
  .in-sight {
    position: sticky;
    bottom: -22px;
    margin: -8px 0 -12px;
    padding: 4px 0 8px;
    background: var(--surface);
  }
  .account {
    margin: -8px 0;
    text-align: right;
  }
</style>
