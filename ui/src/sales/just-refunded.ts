// A cashier is told a voucher's code only in the answer that a manager approved, so the refund's page gets it from here.

import type { Transaction } from '../api/client';
import { go } from '../shell/route.svelte';

let answer: Transaction | undefined;

export function showRefund(refund: Transaction) {
  answer = refund;
  go(`sales/${refund.id}`);
}

/** Only once, so that whoever opens the page later does not see them. */
export function takeVouchersOf(id: string) {
  const vouchers = answer?.id === id ? answer.vouchers : [];
  answer = undefined;
  return vouchers;
}
