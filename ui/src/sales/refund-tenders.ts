import type { Schemas } from '../api/client';
import { t } from '../i18n';
import { balanceKindOf, tenderName, type Tender } from '../sell/tenders';
import { shop } from '../shell/shop.svelte';

/** In a refund, the gift card's tender with no code makes a new voucher. */
export function refundTenderName(tender: Tender) {
  const kind = balanceKindOf(tender);
  if (kind === 'account') return t('refund-to-account');
  return kind === 'gift_card' ? t('refund-to-voucher') : tenderName(tender);
}

/** Where the till sends some refunds by itself, it has to say which it does not. */
export function isLeftToCashier({ method, charge_id }: Schemas['Payment']) {
  const ways = shop.status?.ways_to_pay;
  const isConnected = Boolean(ways?.terminal || ways?.dynamic_pix || ways?.static_pix);
  return isConnected && !charge_id && (method === 'card' || method === 'transfer');
}
