import { untrack } from 'svelte';
import type { Transaction } from '../api/client';
import { isUnderWay } from '../input/gestures';

/** What a form says comes back from a sale. */
export class Returned {
  /** By line. */
  quantities = $state<string[]>([]);
  restock = $state(true);
  /** Someone else has made a refund since the form was opened. */
  isOvertaken = $state(false);
  readonly items = $derived(
    this.quantities.flatMap((quantity, line) => (Number(quantity) > 0 ? [{ line, quantity }] : [])),
  );

  constructor(private readonly sale: () => Transaction) {
    let refundsSeen = untrack(sale).refunds.length;
    // What was entered was meant for a sale that had more left in it.
    $effect(() => {
      if (sale().refunds.length === refundsSeen || isUnderWay()) return;
      [refundsSeen, this.quantities, this.isOvertaken] = [sale().refunds.length, [], true];
    });
  }

  takeAll = () => (this.quantities = this.sale().items.map((item) => item.refundable));
}
