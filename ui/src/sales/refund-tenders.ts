import type { Schemas } from '../api/client';
import { t } from '../i18n';
import { balanceKindOf, takesWithoutRetyping, tenderName, type Tender } from '../sell/tenders';

/** In a refund, the gift card's tender with no code makes a new voucher. */
export function refundTenderName(tender: Tender) {
  const kind = balanceKindOf(tender);
  if (kind === 'account') return t('refund-to-account');
  return kind === 'gift_card' ? t('refund-to-voucher') : tenderName(tender);
}

/** Where the till sends some refunds by itself, it has to say which it does not. */
export function isLeftToCashier({ method, charge_id }: Schemas['Payment']) {
  return takesWithoutRetyping() && !charge_id && (method === 'card' || method === 'transfer');
}
