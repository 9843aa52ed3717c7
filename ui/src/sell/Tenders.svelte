<script lang="ts">
  import { Banknote, CreditCard, Gift, NotebookPen } from '@lucide/svelte';
  import { onMount } from 'svelte';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import Keypad from '../kit/Keypad.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { objectionTo } from '../kit/validity';
  import { shop } from '../shell/shop.svelte';
  import { tender, type Paying } from './payment.svelte';
  import { ON_ACCOUNT, PIX, STATIC_PIX, tenderName, tendersOf, type Tender } from './tenders';
  import { till } from './till.svelte';
  import Verdict from './Verdict.svelte';

  /** No customer hands over this much more than is due. */
  const LARGEST_NOTE = 500;
  const CASH = { method: 'cash' } as const;
  /** More than this many other tenders take a second row. */
  const ONE_ROW = 4;
  const isPix = ({ kind }: Tender) => kind === PIX.kind;

  let { paying, onask }: { paying: Paying; onask: (what: 'customer' | 'giftCard') => void } = $props();
  const { basket, parts, received } = $derived(paying);
  const ways = $derived(shop.status?.ways_to_pay);
  const [card = { method: 'card' }, ...ofRegime] = $derived(
    (['card', 'transfer', 'other'] as const).flatMap(tendersOf),
  );
  const { byHand } = $derived(paying);
  const asksBank = $derived(Boolean(ways?.dynamic_pix) && !byHand);
  const hasStaticCode = $derived(Boolean(ways?.static_pix) && !byHand);
  const others = $derived.by(() => {
    if (asksBank) return ofRegime.some(isPix) ? ofRegime : [PIX, ...ofRegime];
    // With no bank, a PIX that is merely recorded must not stand beside the one that shows a code.
    return hasStaticCode ? ofRegime.filter((one) => !isPix(one)) : ofRegime;
  });
  let instalments = $state(1);
  const usesTerminal = $derived(Boolean(ways?.terminal) && !byHand);
  /** An Enter that was meant to hurry a charge along must not take the rest as cash. */
  const takesEnter = $derived(!paying.isBackFromCharge || received.trim() !== '');
  /** Null once the dialog has closed, which an answer may outlast. */
  let form: HTMLFormElement | null;
  /** Carries on once a question about the amount is answered. */
  let resume: (() => void) | undefined;

  const due = remote(() => tender(parts), once);
  const withCash = remote(
    async () => (received.trim() ? tender([...parts, { method: 'cash', amount: received }]) : undefined),
    once,
  );

  // Pay comes back here after a charge that was declined.
  onMount(() => form?.querySelector('input')?.focus());

  export const amountField = () => form?.querySelector('input');

  /** An amount that cannot be read must not count as none, which would take all that is left. */
  export function onceReadable(action: () => unknown) {
    resume = () => onceReadable(action);
    if (form && objectionTo(form) === undefined) action();
  }

  const takeTyped = (tender: Tender, splits: boolean) => onceReadable(() => paying.take(tender, received, splits));

  function keyOf({ kind }: Tender) {
    if (kind === 'debit') return 'F6';
    const showsCode = asksBank ? kind === PIX.kind : hasStaticCode && kind === STATIC_PIX.kind;
    return showsCode ? 'F4' : undefined;
  }

  function takeCashless(tender: Tender) {
    const isCharged = tender.method === 'card' ? usesTerminal : isPix(tender) && asksBank;
    const showsCode = tender.kind === STATIC_PIX.kind && hasStaticCode;
    if (isCharged) onceReadable(() => paying.charge(tender, received, tender === card ? instalments : undefined));
    else if (showsCode) onceReadable(() => paying.showStaticCode(received));
    else takeTyped(tender, true);
  }

  const takeCard = () => takeCashless(card);
  const takePartInCash = () => received && takeTyped(CASH, true);
  const takeOnAccount = () => (basket.account ? takeTyped(ON_ACCOUNT, true) : onask('customer'));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (event.submitter) takeTyped(CASH, false);
    else resume?.();
  }

  function onkeydown(event: KeyboardEvent) {
    // A manager's PIN, a customer or a card may be being asked for on top.
    if (document.querySelectorAll('dialog[open]').length > 1) return;
    if (event.key === 'Enter' && event.target === amountField() && !takesEnter) return event.preventDefault();
    const keyed = others.find((other) => keyOf(other) === event.key);
    const action = keyed ? () => takeCashless(keyed) : { F7: takePartInCash, F8: takeCard }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
</script>

<svelte:window {onkeydown} />

<form novalidate bind:this={form} {onsubmit} aria-busy={till.paying} class={{ crowded: others.length > ONE_ROW }}>
  <div class="sums">
    <p class="muted">
      {parts.length > 0 || basket.exchange ? t('pay-left-of', { total: money(basket.total) }) : t('pay-to-pay')}
    </p>
    <p class="due figure">{money(parts.length > 0 ? (due.value?.short ?? '0') : basket.left_to_pay)}</p>
    {#if basket.exchange}<p class="small">{t('swap-credit', { amount: money(basket.exchange.credit) })}</p>{/if}
    {#if due.value && due.value.cash_due !== (due.value.short ?? basket.left_to_pay)}
      <p class="rounded">{t('pay-rounded', { amount: money(due.value.cash_due) })}</p>
    {/if}
    <div class="quick" role="group" aria-label={t('pay-quick')}>
      <button type="button" class="button" onclick={() => paying.take(CASH, '', false)}>{t('pay-exact')}</button>
      {#each due.value?.quick_amounts ?? [] as amount (amount)}
        <button type="button" class="button figure" onclick={() => paying.take(CASH, amount, false)}>
          {money(amount)}
        </button>
      {/each}
    </div>
    <Verdict {paying} inCash={received && !withCash.error ? withCash.value : undefined} />
  </div>
  <Keypad>
    <NumberField
      label={t('pay-received')}
      kind="money"
      bounds={{ usual: Number(basket.total) + LARGEST_NOTE }}
      inputmode="none"
      placeholder={decimal(due.value?.cash_due ?? '')}
      bind:value={() => received, (typed = '') => paying.type(typed)}
    />
  </Keypad>
  {#if usesTerminal && ways && ways.most_instalments > 1}
    <select bind:value={instalments} aria-label={t('charge-instalments-label')}>
      {#each { length: ways.most_instalments }, at (at)}
        <option value={at + 1}>{at === 0 ? t('charge-in-full') : t('charge-instalments', { count: at + 1 })}</option>
      {/each}
    </select>
  {:else if usesTerminal}
    <p class="muted small hint">{t('charge-goes-to-terminal')}</p>
  {:else}
    <input
      bind:value={() => paying.reference, paying.refer}
      placeholder={t('pay-reference')}
      aria-label={t('pay-reference')}
      autocomplete="off"
      onkeydown={(event) => event.key === 'Enter' && (event.preventDefault(), takeCard())}
    />
  {/if}
  <button type="button" class="button" disabled={!received || !withCash.value?.short} onclick={takePartInCash}>
    {t('pay-part-in-cash')} <kbd>F7</kbd>
  </button>
  <button type="button" class="button large" onclick={takeCard}>
    <CreditCard />{tenderName(card)} <kbd>F8</kbd>
  </button>
  <button class="button large primary">
    <Banknote />{t('method-cash')}
    {#if takesEnter}<kbd>{t('common-enter-key')}</kbd>{/if}
  </button>
  <div class="row wrap others">
    {#each others as other, at (at)}
      <button type="button" class="button" onclick={() => takeCashless(other)}>
        {tenderName(other)}{#if keyOf(other)}<kbd>{keyOf(other)}</kbd>{/if}
      </button>
    {/each}
    {#if shop.status?.uses.gift_cards}
      <button type="button" class="button" onclick={() => onceReadable(() => onask('giftCard'))}>
        <Gift size={18} />{t('tender-gift_card')}
      </button>
    {/if}
    {#if shop.status?.uses.customers}
      <button type="button" class="button" onclick={takeOnAccount}>
        <NotebookPen size={18} />{tenderName(ON_ACCOUNT)}
      </button>
    {/if}
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px 20px;
  }
  form[aria-busy='true'] button {
    opacity: 0.45;
  }
  .others {
    grid-column: 1 / -1;
  }
  .others .button {
    flex: 1;
    min-width: max-content;
  }
  .sums {
    display: flex;
    flex-direction: column;
  }
  .due {
    font-size: 48px;
    font-weight: 700;
    letter-spacing: -0.03em;
    line-height: 1.15;
  }
  .quick {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
    margin-top: 14px;
  }
  .quick .button {
    height: 60px;
    font-size: 17px;
  }
  @media (max-height: 840px) {
    .crowded .quick .button,
    .crowded :global(.pad button) {
      height: 48px;
    }
  }
  .hint {
    align-self: center;
  }
  .rounded {
    font-weight: 600;
  }
</style>
