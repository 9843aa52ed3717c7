import { api, ask, type Schemas } from '../../api/client';
import { t } from '../../i18n';

const FAR = 3;

export type Line = Schemas['ReceiptLine'];

export const titleOf = ({ supplier, reference }: Schemas['GoodsReceiptSummary']) =>
  [supplier?.name ?? t('delivery'), reference].filter(Boolean).join(' · ');

export const nameOf = ({ product, billed }: Line) =>
  product?.name ?? (billed?.description || billed?.code || billed?.barcode || '');
export const needsUnits = ({ billed }: Line) => Boolean(billed && !billed.units);
export const isUnsettled = (line: Line) => !line.product || needsUnits(line);

/** It may have lost its decimal mark, or be that of a box. Free goods are no slip. */
export function hasOddCost({ unit_cost, product_cost, product_price }: Line): boolean {
  const [cost, usual, price] = [unit_cost, product_cost, product_price].map(Number);
  if (!cost) return false;
  return usual ? cost > usual * FAR || cost < usual / FAR : Boolean(price && cost > price);
}

/** What was last scanned is in sight. The supplier's lines follow in the order of the paper. */
export function inWorkingOrder(lines: Line[], lastScanned: number | undefined): Line[] {
  const rank = ({ number, billed }: Line) =>
    number === lastScanned ? Number.MIN_SAFE_INTEGER : billed ? number : -number;
  return lines.toSorted((one, other) => rank(one) - rank(other));
}

export const changeLine = (id: string, line: number, body: Schemas['ReceiptLineChange']) =>
  ask(api.PATCH('/v1/goods-receipts/{id}/lines/{line}', { params: { path: { id, line } }, body }));

export const removeLine = (id: string, line: number) =>
  ask(api.DELETE('/v1/goods-receipts/{id}/lines/{line}', { params: { path: { id, line } } }));
