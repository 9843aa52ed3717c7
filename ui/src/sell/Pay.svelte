<script lang="ts">
  import { Banknote, CreditCard, X } from '@lucide/svelte';
  import { onMount } from 'svelte';
  import { approval } from '../api/approval.svelte';
  import { api, ask, refusal, type Schemas } from '../api/client';
  import { lost } from '../api/once.svelte';
  import { once, remote } from '../api/remote.svelte';
  import { t } from '../i18n';
  import { decimal, money } from '../i18n/format';
  import { whileUnderWay } from '../input/gestures';
  import { fill } from '../input/scanner';
  import Dialog from '../kit/Dialog.svelte';
  import Keypad from '../kit/Keypad.svelte';
  import NumberField from '../kit/NumberField.svelte';
  import { objectionTo } from '../kit/validity';
  import { shop } from '../shell/shop.svelte';
  import { takeScan } from './entry';
  import Missed from './Missed.svelte';
  import { tenderName, tendersOf, type Tender } from './tenders';
  import { till, type Payment } from './till.svelte';

  interface Props {
    seen: Schemas['Basket'];
    /** What was typed between asking for this and its opening. */
    typedAhead: string;
    onclose: () => void;
  }
  let { seen, typedAhead, onclose }: Props = $props();
  /** The basket as the cashier saw it. Only this dialog's own edits replace it, or a refusal that says it has changed. */
  let basket = $derived(seen);
  const parts = $derived(basket.part_payments);
  /** No customer hands over this much more than is due. */
  const LARGEST_NOTE = 500;
  const CASH = { method: 'cash' } as const;
  const [card = { method: 'card' }, ...others] = $derived((['card', 'transfer', 'other'] as const).flatMap(tendersOf));
  let received = $state('');
  let reference = $state('');
  let error = $state('');
  /** Null once the dialog has closed, which an answer may outlast. */
  let form: HTMLFormElement | null;
  let busy = false;
  /** Carries on once a question about the amount is answered. */
  let resume: (() => void) | undefined;
  /** Kept until it is answered, so that trying again repeats the very same payment. */
  let unanswered: Payment[] | undefined;

  const amountField = () => form?.querySelector('input');
  const tender = (payments: Payment[]) => ask(api.POST('/v1/basket/tender', { body: { payments } }));
  const due = remote(() => tender(parts), once);
  const withCash = remote(
    async () => (received.trim() ? tender([...parts, { method: 'cash', amount: received }]) : undefined),
    once,
  );

  async function keepParts(payments: Payment[]) {
    await till.describe({ part_payments: payments });
    [basket, received, reference] = [till.basket ?? basket, '', ''];
    amountField()?.focus();
  }

  const dropPart = (at: number) =>
    keepParts(parts.toSpliced(at, 1)).catch((thrown) => (error = refusal(thrown).message));

  /** With no amount, takes all that is left. Too little is a part of a split if `splits`, and otherwise refused. */
  async function take({ method, kind }: Tender, typed: string, splits: boolean) {
    if (busy) return;
    [busy, error, till.notSold] = [true, '', false];
    const id = basket.id;
    try {
      // If the basket is still there, the unanswered payment was never recorded.
      if (unanswered) await till.refresh();
      if (!unanswered || till.basket?.id === id) {
        unanswered = undefined;
        const after = await till.whileTendering(id, async () => {
          const left = await whileUnderWay(tender(parts));
          const amount = typed.trim() || (method === 'cash' ? left.cash_due : (left.short ?? '0'));
          return tender([...parts, { method, kind, amount, reference: method === 'cash' ? null : reference }]);
        });
        if (splits && after.short) return await keepParts(after.payments);
        unanswered = after.payments;
      }
      await till.pay(id, unanswered);
    } catch (thrown) {
      const { code, message } = refusal(thrown);
      error = code === 'no_connection' && !unanswered ? t('pay-not-recorded') : message;
      if (!['no_connection', 'outcome_unsaved'].includes(code)) unanswered = undefined;
      if (code === 'no_connection') amountField()?.select();
      if (code === 'basket_changed') basket = till.basket ?? basket;
    } finally {
      busy = false;
    }
  }

  /** An amount that cannot be read must not count as none, which would take all that is left. */
  function takeTyped(tender: Tender, splits: boolean) {
    resume = () => takeTyped(tender, splits);
    if (form && objectionTo(form) === undefined) void take(tender, received, splits);
  }

  const takeCard = () => takeTyped(card, true);
  const takePartInCash = () => received && takeTyped(CASH, true);

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (event.submitter) takeTyped(CASH, false);
    else resume?.();
  }

  function close() {
    till.leavePayment();
    onclose();
  }

  /** A late item joins the basket. Once the payment has left, it is the next customer's. */
  function onscan(code: string) {
    if (!till.paying) close();
    takeScan(code);
  }

  onMount(() => {
    const field = amountField();
    if (field) fill(field, typedAhead);
  });

  function onkeydown(event: KeyboardEvent) {
    // A manager's PIN may be being asked for on top.
    if (approval.pending) return;
    const action = { F7: takePartInCash, F8: takeCard }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
</script>

<svelte:window {onkeydown} />

<Dialog
  title={t('pay-title')}
  onclose={close}
  onscan={till.inDoubt || till.notSold ? undefined : onscan}
  locked={till.paying}
  wide
>
  <form novalidate bind:this={form} {onsubmit} aria-busy={till.paying}>
    <div class="sums">
      <p class="muted">{parts.length > 0 ? t('pay-left-of', { total: money(basket.total) }) : t('pay-to-pay')}</p>
      <p class="due figure">{money(parts.length > 0 ? (due.value?.short ?? '0') : basket.total)}</p>
      {#if due.value && due.value.cash_due !== (due.value.short ?? basket.total)}
        <p class="rounded">{t('pay-rounded', { amount: money(due.value.cash_due) })}</p>
      {/if}
      <div class="quick" role="group" aria-label={t('pay-quick')}>
        <button type="button" class="button" onclick={() => take(CASH, '', false)}>{t('pay-exact')}</button>
        {#each due.value?.quick_amounts ?? [] as amount (amount)}
          <button type="button" class="button figure" onclick={() => take(CASH, amount, false)}>
            {money(amount)}
          </button>
        {/each}
      </div>
      <div class="verdict">
        {#if till.paying}
          <p class="note plain" role="status">
            {shop.status?.issues_at_once ? t('at-once-issuing') : t('pay-stamping')}
          </p>
        {:else if till.notSold}
          <p class="note warn" role="alert">{t('lost-not-sold')}</p>
        {:else if lost.doubts > 0}
          <p class="note bad small" role="alert">{t('lost-finding-out')}</p>
        {:else if till.inDoubt}
          <p class="note bad small" role="alert">{t('lost-in-doubt')}</p>
        {:else if error}
          <p class="note bad" role="alert">{error}</p>
        {:else if till.basket && till.basket.total !== basket.total}
          <p class="note warn" role="alert">{t('pay-changed-to', { total: money(till.basket.total) })}</p>
        {:else if received && withCash.value && !withCash.error}
          {const { change, short } = $derived(withCash.value)}
          <p class="note row {short ? 'warn' : 'good'}">
            <span class="grow">{short ? t('pay-short') : t('pay-change')}</span>
            <b class="figure">{money(short ?? change ?? '0')}</b>
          </p>
        {/if}
      </div>
    </div>
    <Keypad>
      <NumberField
        label={t('pay-received')}
        kind="money"
        bounds={{ usual: Number(basket.total) + LARGEST_NOTE }}
        inputmode="none"
        placeholder={decimal(due.value?.cash_due ?? '')}
        bind:value={() => received, (typed = '') => ([received, error] = [typed, ''])}
      />
    </Keypad>
    <input
      bind:value={reference}
      placeholder={t('pay-reference')}
      aria-label={t('pay-reference')}
      autocomplete="off"
      onkeydown={(event) => event.key === 'Enter' && (event.preventDefault(), takeCard())}
    />
    <button type="button" class="button" disabled={!received || !withCash.value?.short} onclick={takePartInCash}>
      {t('pay-part-in-cash')} <kbd>F7</kbd>
    </button>
    <button type="button" class="button large" onclick={takeCard}>
      <CreditCard />{tenderName(card)} <kbd>F8</kbd>
    </button>
    <button class="button large primary"><Banknote />{t('method-cash')} <kbd>{t('common-enter-key')}</kbd></button>
    <div class="row wrap others">
      {#each others as other, at (at)}
        <button type="button" class="button" onclick={() => takeTyped(other, true)}>{tenderName(other)}</button>
      {/each}
    </div>
  </form>
  {#if till.missed.length > 0}<Missed />{/if}
  {#if parts.length > 0}
    <div class="row wrap">
      <span class="muted">{t('pay-taken')}</span>
      {#each parts as part, at (at)}
        <button class="button" title={t('common-remove')} onclick={() => dropPart(at)}>
          {tenderName(part)}
          {money(part.amount)}
          <X size={16} />
        </button>
      {/each}
    </div>
  {/if}
</Dialog>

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
    column-gap: 20px;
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
  .rounded {
    font-weight: 600;
  }
  .verdict {
    display: grid;
    min-height: 68px;
    margin-top: auto;
    padding-top: 8px;
  }
  .verdict p {
    align-content: center;
  }
  b {
    font-size: 24px;
  }
</style>
