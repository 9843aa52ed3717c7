// The Sell screen's state. The basket itself lives in the ledger; this is the last view of it.
import { api, ask, byId, refusal, Refusal, type Schemas, type Transaction } from '../api/client';
import { lost } from '../api/once.svelte';
import { t } from '../i18n';
import { turns } from '../kit/turns';
import { go } from '../shell/route.svelte';
import { say } from '../shell/toast.svelte';
import { badScan, goodScan } from '../input/sounds';
import { isSameItem, itemBeingPicked, QUESTIONS, type Payment, type Prompt, type Question } from './prompt';

type Basket = Schemas['Basket'];

const BLOCKED = ['rejected', 'offline', 'queue_full'];
/** Why a scan was missed that is still named once the sale is made. */
const MAYBE_THE_NEXT_CUSTOMERS = ['unsettled', 'charge_unsettled'];
/** Holds the id of a basket from the moment its payment leaves until an answer is back. */
const IN_FLIGHT = 'sello-paying';
const onLine = (line: number) => ({ params: { path: { line } } });

class Till {
  basket = $state.raw<Basket>();
  selected = $state(0);
  prompt = $state.raw<Prompt>();
  /** Why the last action changed nothing. */
  error = $state('');
  /** What the error is about, if no product has its barcode. */
  unknownItem = $state.raw<Schemas['ItemRequest']>();
  /** What was scanned or tapped and is not in the basket, by its code or name. It outlasts the next scan. */
  missed = $state<{ what: string; why: Refusal }[]>([]);
  #lastReported = $state.raw<Refusal>();
  /** Those that the error does not speak for. Another action may fail in the same words. */
  readonly missedEarlier = $derived(
    this.missed.filter(({ why }) => why !== this.#lastReported || why.message !== this.error),
  );
  /** What is in the search field. */
  entry = $state('');
  /** Pay was asked for, and waits for the scans before it. */
  isOpeningPay = false;
  paying = $state(false);

  lastSale = $state.raw<Transaction>();
  /** Their codes, which the sale itself does not show. */
  cardsLastSpent: string[] = [];
  showsOutcome = $state(false);
  /** A basket whose payment got no answer, perhaps before a reload. */
  inDoubt = $state(localStorage.getItem(IN_FLIGHT));
  /** That payment turned out never to have arrived. */
  notSold = $state(false);
  /** A part that is already taken can be handed back whatever stands in the way of the sale. */
  readonly mayPay = $derived(!this.basket?.obstacle || this.basket.part_payments.length > 0 || !!this.basket.charge);
  /** The parts that a provider has taken. */
  readonly charged = $derived(this.basket?.part_payments.filter(({ charge_id }) => charge_id) ?? []);
  /** Pay is saying that the last payment could not be worked out, and is not recorded. */
  #isTenderLost = false;
  #asking = false;
  readonly #inTurn = turns();

  #show(basket: Basket) {
    const before = this.basket?.lines ?? [];
    const changed = basket.lines.findIndex((line, at) => line.quantity !== before[at]?.quantity);
    const keepsPlace = changed < 0 || basket.lines.length < before.length;
    this.selected = Math.max(0, keepsPlace ? Math.min(this.selected, basket.lines.length - 1) : changed);
    // A question about a line must not be answered about another, which a second device has moved into its place.
    const line = this.prompt && 'line' in this.prompt ? this.prompt.line : undefined;
    if (line !== undefined && basket.lines[line]?.description !== before[line]?.description) {
      [this.prompt, this.error] = [undefined, t('sell-basket-changed')];
    }

    this.basket = basket;
    // An exchange that was begun on another screen must not wait behind the last sale's outcome.
    if (basket.exchange) this.showsOutcome = false;
  }

  #edit(change: () => Promise<Basket>): Promise<void> {
    [this.error, this.unknownItem] = ['', undefined];
    // It would wait its turn until the connection is back, and by then be nobody's.
    if (lost.doubts > 0) return Promise.reject(new Refusal(t('lost-finding-out'), 'in_doubt'));
    return this.#inTurn(async () => {
      this.#show(await change());
      this.showsOutcome = false;
    });
  }

  /** For actions that have no dialog of their own to show a refusal in. */
  report = (action: Promise<unknown>) =>
    action.catch((thrown) => {
      this.#lastReported = refusal(thrown);
      this.error = this.#lastReported.message;
    });

  refresh = () => this.#inTurn(async () => this.#show(await ask(api.GET('/v1/basket'))));

  refreshUnlessShowing(id?: string) {
    return this.#inTurn(async () => {
      if (this.basket?.id !== id) this.#show(await ask(api.GET('/v1/basket')));
    });
  }

  async add(item: Schemas['ItemRequest'], name?: string) {
    try {
      await this.#edit(() => {
        // It may be the next customer's, and must not join a basket that the last one thinks is paid.
        if (this.inDoubt || this.notSold || this.prompt?.kind === 'blocked')
          throw new Refusal(t('lost-settle-first'), 'unsettled');
        return ask(api.POST('/v1/basket/lines', { body: item }));
      });
      const madeUp = this.missed.findIndex(({ what }) => what === item.barcode || what === name);
      this.missed = this.missed.filter((_, at) => at !== madeUp);
      if (item.barcode) goodScan();
    } catch (thrown) {
      const { code } = refusal(thrown);
      const [question, picking] = [QUESTIONS[code], itemBeingPicked(this.prompt)];
      // A picker that gave way to the next scan's would drop its item in silence.
      if (question && (!picking || isSameItem(picking, item))) return this.#askFor(question, item, name);
      if (item.barcode) badScan();
      if (code === 'unknown_product') this.unknownItem = item.barcode ? item : undefined;
      throw thrown;
    }
  }

  /** A second tap on the same product must not wipe what is being typed for the first. */
  #askFor(kind: Question, item: Schemas['ItemRequest'], name?: string) {
    const asked = this.prompt?.kind === kind ? this.prompt.item : undefined;
    if (asked && isSameItem(asked, item)) return;
    this.prompt = { kind, item, name };
  }

  /** The warnings about a customer's basket stay until the server has let that basket go. */
  #leaveCustomer(leave: () => Promise<Basket>): Promise<void> {
    // What is missed from here on is the next customer's.
    const theirs = [...this.missed];
    this.entry = '';
    return this.#edit(async () => {
      const next = await leave();
      this.missed = this.missed.filter((miss) => !theirs.includes(miss));
      this.notSold = false;
      return next;
    });
  }

  open = (prompt: Prompt) => (this.prompt = prompt);

  describe = (body: Schemas['BasketChange']) => this.#edit(() => ask(api.PATCH('/v1/basket', { body })));

  /** Parks the basket, and with an id resumes that one in its place. */
  swap(id?: string) {
    return this.#leaveCustomer(() =>
      ask(id ? api.POST('/v1/parked-baskets/{id}/resume', byId(id)) : api.POST('/v1/parked-baskets')),
    );
  }

  change = (line: number, body: Schemas['LineChange']) =>
    this.#edit(() => ask(api.PATCH('/v1/basket/lines/{line}', { ...onLine(line), body })));

  /** Names the line as it was seen, so a double tap cannot take the next one too. */
  remove(line: number) {
    const count = this.basket?.lines.length;
    return this.#edit(async () =>
      this.basket && this.basket.lines.length !== count
        ? this.basket
        : ask(api.DELETE('/v1/basket/lines/{line}', onLine(line))),
    );
  }

  clear() {
    return this.#leaveCustomer(() => ask(api.DELETE('/v1/basket')));
  }

  dropExchange = () => this.#edit(() => ask(api.DELETE('/v1/basket/exchange')));

  async returnGoods(basketId: string) {
    const credit = await this.#inTurn(() => ask(api.POST('/v1/basket/return', { body: { basket_id: basketId } })));
    await this.report(this.refresh());
    return credit;
  }

  startPayment = () => {
    [this.entry, this.isOpeningPay] = ['', true];
    return this.#inTurn(async () => {
      const typedAhead = this.entry;
      [this.entry, this.isOpeningPay, this.unknownItem] = ['', false, undefined];
      if (itemBeingPicked(this.prompt)) badScan();
      else if (!this.basket?.lines.length) this.error = t('sell-empty-basket');
      else if (!this.mayPay) badScan();
      else [this.prompt, this.error] = [{ kind: 'pay', typedAhead }, ''];
    });
  };

  /** Throws whatever the cashier can put right in the payment dialog. */
  async pay(basketId: string, payments: Payment[], managerPin?: string) {
    if (this.paying) return;
    [this.paying, this.notSold] = [true, false];
    await this.#inTurn(async () => {
      localStorage.setItem(IN_FLIGHT, basketId);
      try {
        this.lastSale = await ask(
          api.POST('/v1/basket/pay', { body: { basket_id: basketId, payments, manager_pin: managerPin } }),
        );
        this.cardsLastSpent = payments.flatMap(({ kind, reference }) => (kind === 'gift_card' && reference) || []);
        [this.prompt, this.showsOutcome] = [undefined, true];
        this.missed = this.missed.filter(({ why }) => MAYBE_THE_NEXT_CUSTOMERS.includes(why.code));
        this.#answered();
      } catch (thrown) {
        const why = refusal(thrown);
        if (why.code === 'no_connection') this.inDoubt = basketId;
        else this.#answered();
        if (!BLOCKED.includes(why.code)) throw why;
        this.prompt = { kind: 'blocked', why, payments };
      } finally {
        this.paying = false;
      }
    });
    await this.report(this.refresh());
  }

  /** The money may be taken already while its payment is worked out, so a reload then must not pass in silence. */
  async whileTendering<T>(basketId: string, work: () => Promise<T>): Promise<T> {
    localStorage.setItem(IN_FLIGHT, basketId);
    this.#isTenderLost = false;
    const dialog = this.prompt;
    try {
      const result = await work();
      this.#unmarkUnlessInDoubt();
      return result;
    } catch (thrown) {
      // A reload can fail the request on its way out, so the mark outlasts a lost answer until the cashier has been told.
      if (refusal(thrown).code !== 'no_connection') this.#unmarkUnlessInDoubt();
      else if (this.prompt === dialog) this.#isTenderLost = true;
      else this.inDoubt = basketId;
      throw thrown;
    }
  }

  /** The cashier closes Pay, having read whatever it says. */
  leavePayment() {
    if (this.#isTenderLost) this.#unmarkUnlessInDoubt();
    this.#isTenderLost = false;
  }

  #unmarkUnlessInDoubt() {
    if (!this.inDoubt) localStorage.removeItem(IN_FLIGHT);
  }

  #answered() {
    localStorage.removeItem(IN_FLIGHT);
    this.inDoubt = null;
  }

  /** Asks once what became of the payment in doubt. Without a clear answer, it stays in doubt. */
  settleDoubt = async () => {
    if (this.#asking) return;
    this.#asking = true;
    const settled = await this.#inTurn(async () => {
      if (!this.inDoubt) return false;
      const sale = await ask(api.GET('/v1/paid-baskets/{id}', byId(this.inDoubt))).catch((thrown) => {
        if (refusal(thrown).code !== 'not_found') throw thrown;
      });
      this.#answered();
      this.#showFound(sale || undefined);
      return true;
    }).catch(() => false);
    this.#asking = false;
    if (settled) await this.report(this.refresh());
  };

  /** For a basket that a second screen of this till has paid. */
  showSoldElsewhere(basketId: string) {
    this.inDoubt = basketId;
    return this.settleDoubt();
  }

  #showFound(sale?: Transaction) {
    go('sell');
    [this.error, this.notSold] = ['', !sale];
    if (sale?.outcome === 'blocked') {
      this.prompt = { kind: 'blocked', why: new Refusal('', sale.cause ?? 'offline', sale), payments: sale.payments };
    } else if (sale) {
      [this.lastSale, this.prompt, this.showsOutcome] = [sale, undefined, true];
      say(t('lost-sold'));
    }
  }
}

export const till = new Till();
