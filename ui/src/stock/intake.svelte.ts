import { refusal, type Refusal, type Schemas } from '../api/client';
import { badScan, goodScan } from '../input/sounds';
import { readTimes } from '../kit/times';
import { turns } from '../kit/turns';

export type NamedGoods = Schemas['CountedGoods'];

export interface Unrecorded {
  /** Its code or its name. */
  what: string;
  goods: NamedGoods;
  /** The quantity, as it was typed. */
  times?: string;
  why: Refusal;
}

/** The goods that one device scans or types into a delivery or a stocktake. */
export class Intake {
  /** Whoever scans is already on to the next item, so these are kept until they are seen to. */
  missed = $state.raw<Unrecorded[]>([]);
  /** Those whose weight has yet to be typed. */
  unweighed = $state.raw<Unrecorded[]>([]);
  readonly inTurn = turns();

  constructor(private readonly record: (goods: NamedGoods) => Promise<unknown>) {}

  async take(what: string, goods: NamedGoods, times?: string) {
    try {
      await this.send({ ...goods, quantity: times && readTimes(times) });
    } catch (thrown) {
      const unrecorded = { what, goods, times, why: refusal(thrown) };
      if (unrecorded.why.code === 'weight_needed') this.unweighed = [...this.unweighed, unrecorded];
      else this.missed = [...this.missed, unrecorded];
      badScan();
    }
  }

  async send(goods: NamedGoods) {
    await this.inTurn(() => this.record(goods));
    goodScan();
  }

  retry(unrecorded: Unrecorded) {
    this.dismiss(unrecorded);
    return this.take(unrecorded.what, unrecorded.goods, unrecorded.times);
  }

  dismiss(unrecorded: Unrecorded) {
    this.missed = this.missed.filter((other) => other !== unrecorded);
    this.unweighed = this.unweighed.filter((other) => other !== unrecorded);
  }

  /** Resolves once all that was taken so far has its answer. */
  settled = () => this.inTurn(() => Promise.resolve());
}
