import type { Refusal, Schemas } from '../api/client';

type Item = Schemas['ItemRequest'];
type Product = Schemas['Product'];
export type Payment = Schemas['PaymentRequest'] & { amount: string };
export type Question = 'weight' | 'openPrice' | 'variant' | 'extras';

/** The dialogs of the Sell screen, of which one at most is open. */
export type Prompt =
  | { kind: Question; item: Item; name?: string; product?: Product }
  | { kind: 'many'; item: Item; name?: string; quantity: string; product?: Product }
  | { kind: 'quantity' | 'price' | 'lineExtras'; line: number }
  | { kind: 'discount'; line?: number }
  | { kind: 'more' | 'item' | 'customer' | 'note' | 'name' | 'parked' | 'clear' | 'elsewhere' }
  | { kind: 'pickCustomer' | 'basketCustomer' | 'companyInvoice' | 'sellGiftCard' | 'return' }
  | { kind: 'account'; id: string }
  | { kind: 'giftCard'; code?: string }
  | { kind: 'product'; item: Item }
  | { kind: 'pay'; typedAhead: string }
  | { kind: 'blocked'; why: Refusal; payments: Payment[] };

/** What to ask when an item is refused for want of something. */
export const QUESTIONS: Partial<Record<string, Question>> = {
  weight_needed: 'weight',
  price_needed: 'openPrice',
  variant_needed: 'variant',
  extras_needed: 'extras',
};

/** The item that is being picked out, and is not in the basket yet. */
export const itemBeingPicked = (prompt?: Prompt) =>
  prompt?.kind === 'variant' || prompt?.kind === 'extras' ? prompt.item : undefined;

export const isSameItem = (one: Item, other: Item) => one.sku === other.sku && one.barcode === other.barcode;
