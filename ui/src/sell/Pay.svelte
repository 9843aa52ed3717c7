<script lang="ts">
  import { X } from '@lucide/svelte';
  import { onMount, tick, untrack } from 'svelte';
  import type { Schemas } from '../api/client';
  import { cardCodeIn } from '../customers/card-code';
  import PickCustomer from '../customers/PickCustomer.svelte';
  import { standingOf } from '../customers/wording';
  import { t } from '../i18n';
  import { money } from '../i18n/format';
  import { fill } from '../input/scanner';
  import { badScan } from '../input/sounds';
  import Dialog from '../kit/Dialog.svelte';
  import { takeScan } from './entry';
  import GiftCode from './GiftCode.svelte';
  import Missed from './Missed.svelte';
  import NothingToPay from './NothingToPay.svelte';
  import { Paying } from './payment.svelte';
  import { tenderName } from './tenders';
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

  const paying = new Paying(
    untrack(() => seen),
    () => tenders?.amountField(),
  );
  const { basket, parts } = $derived(paying);
  const isCovered = $derived(Boolean(basket.exchange) && parts.length === 0 && Number(basket.left_to_pay) <= 0);

  function close() {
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
  onscan={till.inDoubt || till.notSold ? undefined : onscan}
  locked={till.paying}
  wide
>
  {#if isCovered}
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
  {#if till.missed.length > 0}<Missed />{/if}
  {#if parts.length > 0}
    <div class="row wrap">
      <span class="muted">{t('pay-taken')}</span>
      {#each parts as part, at (at)}
        <button class="button" title={t('common-remove')} onclick={() => paying.dropPart(at)}>
          {tenderName(part)}
          {money(part.amount)}
          <X size={16} />
        </button>
      {/each}
    </div>
  {/if}
</Dialog>

{#if asking === 'customer'}
  <PickCustomer onpick={nameCustomer} onclose={() => (asking = undefined)} />
{:else if asking === 'giftCard'}
  <GiftCode oncode={takeGiftCard} onclose={() => (asking = undefined)} />
{/if}

<style>
  .account {
    margin: -8px 0;
    text-align: right;
  }
</style>
