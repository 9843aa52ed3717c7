// One basket's payment, for as long as its dialog is open.

import { api, ask, refusal, Refusal, type Schemas } from '../api/client';
import { isAwaited, type Charge } from '../charges/charge';
import { t } from '../i18n';
import { whileUnderWay } from '../input/gestures';
import { badScan } from '../input/sounds';
import type { Payment } from './prompt';
import { GIFT_CARD, STATIC_PIX, type Tender } from './tenders';
import { till } from './till.svelte';

export const tender = (payments: Payment[]) => ask(api.POST('/v1/basket/tender', { body: { payments } }));

/** Makes the next payment out of what is left to pay. Without one, the parts have to be enough. */
type Next = (left: Schemas['Tendered']) => Payment | undefined | Promise<Payment>;

export class Paying {
  /** The basket as the cashier saw it. Only this payment's own edits replace it, or a refusal that says it has changed. */
  basket: Schemas['Basket'];
  received = $state('');
  reference = $state('');
  error = $state('');
  /** The charge whose outcome is awaited. */
  chargeId = $state<string>();
  /** What the cashier has to know of a charge that is now among the parts. */
  remark = $state('');
  /** A card or PIX is taken at a terminal that stands alone, and only recorded here. */
  byHand = $state(false);
  /** A charge has ended with something left to pay. */
  isBackFromCharge = $state(false);
  #busy = false;
  #isFollowing = false;
  /** Kept until it is answered, so that trying again repeats the very same payment. */
  #unanswered: Payment[] | undefined;
  #amountField: () => HTMLInputElement | null | undefined;

  constructor(seen: Schemas['Basket'], amountField: () => HTMLInputElement | null | undefined) {
    this.basket = $state.raw(seen);
    this.chargeId = seen.charge?.id;
    this.#amountField = amountField;
  }

  get parts() {
    return this.basket.part_payments;
  }

  async #keepParts(payments: Payment[]) {
    await till.describe({ part_payments: payments });
    this.isBackFromCharge = false;
    [this.basket, this.received, this.reference] = [till.basket ?? this.basket, '', ''];
    this.#amountField()?.focus();
  }

  /** For what changes the basket's payments without being an edit of it. */
  catchUp = async () => {
    await till.refresh().catch(this.#fail);
    // Another id means that someone else has changed the goods, which paying must still find out.
    if (till.basket?.id === this.basket.id) this.basket = till.basket;
  };

  /** For a charge that this dialog did not ask for: one from before a lock, or from a second screen of the till. */
  noticeCharges(latest: Schemas['Basket']) {
    if (this.#busy || this.chargeId || latest.id !== this.basket.id) return;
    const isNew = (id?: string | null) => id && this.parts.every(({ charge_id }) => charge_id !== id);
    if (!latest.charge && !latest.part_payments.some(({ charge_id }) => isNew(charge_id))) return;
    [this.basket, this.chargeId] = [latest, latest.charge?.id];
  }

  async #alone(work: () => Promise<unknown>) {
    if (this.#busy) return;
    [this.#busy, this.error, this.remark, till.notSold] = [true, '', '', false];
    try {
      await work();
    } catch (thrown) {
      this.#fail(thrown);
      await this.catchUp();
      this.basket = till.basket ?? this.basket;
      this.chargeId = this.basket.charge?.id;
    }
    this.#busy = false;
  }

  /** With no amount, charges all that is left. */
  charge = ({ method, kind }: Tender, typed: string, instalments?: number) =>
    this.#alone(async () => {
      const body = { method, kind, instalments, amount: typed.trim() || undefined, basket_id: this.basket.id };
      this.chargeId = (await ask(api.POST('/v1/basket/charges', { body }))).id;
      this.received = '';
    });

  /** A charge that pays the rest makes the sale, unless the cashier had tried to cancel it. */
  follow = async (charge: Charge) => {
    if (charge.id !== this.chargeId || isAwaited(charge) || this.#isFollowing) return;
    this.#isFollowing = true;
    await this.catchUp();
    [this.chargeId, this.#isFollowing, this.isBackFromCharge] = [undefined, false, true];
    if (charge.state === 'declined') this.error = charge.message;
    else if (charge.held_by === 'sale') void till.showSoldElsewhere(this.basket.id);
    else if (charge.held_by === 'basket' && charge.was_cancelled) this.remark = charge.message;
    else if (charge.held_by === 'basket' && Number(this.basket.left_to_pay) <= 0) await this.takeNothing();
  };

  showStaticCode = (typed: string) =>
    this.#alone(async () => {
      const body = { amount: typed.trim() || undefined, basket_id: this.basket.id };
      this.basket = await ask(api.PUT('/v1/basket/pix-code', { body }));
    });

  hideStaticCode = () => this.#alone(() => ask(api.DELETE('/v1/basket/pix-code')).then(this.catchUp));

  /** The cashier has seen the money arrive. */
  confirmStaticCode = ({ amount, reference }: Schemas['PixCode']) =>
    this.#take(true, () => ({ ...STATIC_PIX, amount, reference }));

  #fail = (thrown: unknown) => void (this.error = refusal(thrown).message);

  type = (amount: string) => void ([this.received, this.error] = [amount, '']);
  refer = (reference: string) => void (this.reference = reference);

  dropPart = (at: number) => this.#keepParts(this.parts.toSpliced(at, 1)).catch(this.#fail);

  nameCustomer = (id: string) =>
    till
      .describe({ customer_id: id })
      .then(() => ([this.basket, this.error] = [till.basket ?? this.basket, '']), this.#fail);

  /** With no amount, takes all that is left. Too little is a part of a split if `splits`, and otherwise refused. */
  take = ({ method, kind }: Tender, typed: string, splits: boolean) =>
    this.#take(splits, (left) => ({
      method,
      kind,
      amount: typed.trim() || (method === 'cash' ? left.cash_due : (left.short ?? '0')),
      reference: method === 'cash' || kind === 'account' ? null : this.reference,
    }));

  /** With no amount, takes as much as the card holds. */
  takeGiftCard = (code: string, typed: string) =>
    this.#take(true, async (left) => {
      try {
        if (this.parts.some(({ reference }) => reference === code)) throw new Refusal(t('pay-card-used'), 'used');
        const { balance } = await whileUnderWay(ask(api.GET('/v1/gift-cards/{code}', { params: { path: { code } } })));
        if (Number(balance) <= 0) throw new Refusal(t('pay-card-empty'), 'over_limit');
        const due = left.short ?? '0';
        return {
          ...GIFT_CARD,
          reference: code,
          amount: typed.trim() || (Number(balance) < Number(due) ? balance : due),
        };
      } catch (thrown) {
        badScan();
        throw thrown;
      }
    });

  /** For an exchange or charges that leave nothing to pay. */
  takeNothing = () => this.#take(false, () => undefined);

  async #take(splits: boolean, next: Next) {
    if (this.#busy) return;
    [this.#busy, this.error, till.notSold] = [true, '', false];
    const { id } = this.basket;
    try {
      // If the basket is still there, the unanswered payment was never recorded.
      if (this.#unanswered) await till.refresh();
      if (!this.#unanswered || till.basket?.id === id) {
        this.#unanswered = undefined;
        const after = await till.whileTendering(id, async () => {
          const left = await whileUnderWay(tender(this.parts));
          const payment = await next(left);
          return payment ? tender([...this.parts, payment]) : left;
        });
        if (splits && after.short) return await this.#keepParts(after.payments);
        this.#unanswered = after.payments;
      }
      await till.pay(id, this.#unanswered);
    } catch (thrown) {
      const { code, message } = refusal(thrown);
      this.error = code === 'no_connection' && !this.#unanswered ? t('pay-not-recorded') : message;
      if (!['no_connection', 'outcome_unsaved'].includes(code)) this.#unanswered = undefined;
      if (code === 'no_connection') this.#amountField()?.select();
      if (code === 'basket_changed') this.basket = till.basket ?? this.basket;
    } finally {
      this.#busy = false;
    }
  }
}
