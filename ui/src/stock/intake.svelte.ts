import { refusal, type Schemas } from '../api/client';
import { badScan, goodScan } from '../input/sounds';
import { readTimes } from '../kit/times';
import { turns } from '../kit/turns';
import { unrecorded, type NamedGoods, type Unrecorded } from './unrecorded.svelte';

/** What was taken last. A number that is typed next is its quantity. */
export interface Latest {
  product: Schemas['Goods'];
  setQuantity(quantity: string): Promise<unknown>;
}

/** A request that got no answer and is known not to have counted can safely go again. */
async function again<T>(send: () => Promise<T>): Promise<T> {
  return send().catch((thrown) => (refusal(thrown).code === 'unrecorded' ? send() : Promise.reject(thrown)));
}

/** The goods that one device scans or types into the delivery or stocktake of that id. */
export class Intake {
  latest = $state.raw<Latest>();
  /** How many have no answer yet. */
  waiting = $state(0);
  readonly inTurn = turns();

  constructor(
    private readonly id: string,
    private readonly record: (goods: NamedGoods) => Promise<Latest | undefined>,
  ) {}

  get missed() {
    return unrecorded.of(this.id).filter(({ why }) => why.code !== 'weight_needed');
  }

  /** Those whose weight has yet to be typed. */
  get unweighed() {
    return unrecorded.of(this.id).filter(({ why }) => why.code === 'weight_needed');
  }

  take(what: string, goods: NamedGoods, times?: string) {
    return this.#keepIfMissed({ what, goods, times }, () =>
      this.send({ ...goods, quantity: times && readTimes(times) }),
    );
  }

  /** A short number is a product's code if there is such a one, and otherwise the latest's quantity. */
  takeNumber(typed: string) {
    const goods = { barcode: typed };
    return this.#keepIfMissed({ what: typed, goods }, () =>
      this.#inTurn(() =>
        this.#record(goods).catch((thrown) => {
          const latest = refusal(thrown).code === 'unknown_product' ? this.latest : undefined;
          return latest ? again(() => latest.setQuantity(readTimes(typed))) : Promise.reject(thrown);
        }),
      ),
    );
  }

  send(goods: NamedGoods) {
    return this.#inTurn(() => this.#record(goods));
  }

  retry(one: Unrecorded) {
    unrecorded.remove(one);
    return this.take(one.what, one.goods, one.times);
  }

  /** Resolves once all that was taken so far has its answer. */
  settled = () => this.inTurn(() => Promise.resolve());

  async #record(goods: NamedGoods) {
    this.latest = await again(() => this.record(goods));
  }

  async #inTurn(action: () => Promise<unknown>) {
    this.waiting += 1;
    await this.inTurn(action).finally(() => (this.waiting -= 1));
    goodScan();
  }

  async #keepIfMissed(taken: Pick<Unrecorded, 'what' | 'goods' | 'times'>, send: () => Promise<unknown>) {
    try {
      await send();
    } catch (thrown) {
      const { code, message } = refusal(thrown);
      unrecorded.add({ ...taken, of: this.id, why: { code, message } });
      // The next number would be meant for these goods, and not for those before them.
      this.latest = undefined;
      badScan();
    }
  }
}
