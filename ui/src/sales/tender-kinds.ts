import type { Tender } from '../sell/tenders';

const KINDS = ['account', 'gift_card', 'exchange'] as const;

/** Set for a tender that only moves a balance in Sello, so that no money crosses the counter. */
export const bookKindOf = ({ kind }: Tender) => KINDS.find((one) => one === kind);
