import { t } from '../i18n';
import { balanceKindOf, tenderName, type Tender } from '../sell/tenders';

/** In a refund, the gift card's tender with no code makes a new voucher. */
export function refundTenderName(tender: Tender) {
  const kind = balanceKindOf(tender);
  if (kind === 'account') return t('refund-to-account');
  return kind === 'gift_card' ? t('refund-to-voucher') : tenderName(tender);
}
