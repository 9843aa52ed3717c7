import type { Schemas, Transaction } from '../api/client';
import { unsigned } from '../customers/wording';
import { t } from '../i18n';
import { money } from '../i18n/format';
import { balanceKindOf, tenderName } from '../sell/tenders';

const listed = (tenders: Schemas['Payment'][]) =>
  tenders.map((tender) => `${unsigned(tender.amount)} (${tenderName(tender)})`).join(' + ');

/** What is said before and after a reversal. It tells the money that changes hands from what Sello moves by itself. */
export function reversalWords({ tenders, refund_of }: Transaction) {
  const what = refund_of ? 'refund' : 'sale';
  const inHand = listed(tenders.filter((one) => !balanceKindOf(one) && !one.charge_id));
  const booked = listed(tenders.filter(balanceKindOf));
  const charged = listed(tenders.filter((one) => one.charge_id));
  const paid = inHand || money('0');
  const aside =
    (booked && ` ${t(`reverse-${what}-booked`, { booked })}`) + (charged && ` ${t('reverse-charged', { charged })}`);
  if (charged && !inHand) {
    return { warning: t('reverse-sale-cashless') + aside, done: t('reverse-charged-done', { charged }) };
  }
  return booked && !inHand
    ? { warning: t(`reverse-${what}-cashless`) + aside, done: t('reverse-cashless-done') }
    : { warning: t(`reverse-${what}-warning`, { paid }) + aside, done: t(`reverse-${what}-done`, { paid }) };
}
