// What is typed or scanned into the Sell screen: a code, a name or a receipt's number, perhaps after a quantity.

import { api, ask, refusal, Refusal, type Schemas } from '../api/client';
import { cardCodeIn } from '../customers/card-code';
import { t } from '../i18n';
import { decimal } from '../i18n/format';
import { badScan } from '../input/sounds';
import { rulesOf } from '../kit/number-kinds';
import { partsOf, readTimes } from '../kit/times';
import { go } from '../shell/route.svelte';
import { listProducts, PAGE, type Product } from './products';
import { till } from './till.svelte';

/** Empties the entry, and returns the quantity that it had. */
function takeTimes(): string | undefined {
  const { times } = partsOf(till.entry);
  till.entry = '';
  return times;
}

/** A `product` that was chosen by hand offers its variants and extras first. A scan asks only if it has to. */
export async function addOrOffer(item: Schemas['ItemRequest'], name?: string, product?: Product) {
  if (product?.variants) till.open({ kind: 'variant', item, name, product });
  else if (product?.extra_sets.length) till.open({ kind: 'extras', item, name, product });
  else await till.add(item, name);
}

async function addTimes(times: string | undefined, item: Schemas['ItemRequest'], name?: string, product?: Product) {
  if (times === undefined) return addOrOffer(item, name, product);
  const quantity = readTimes(times);
  // It is not known yet whether these are units or kilos.
  const isUsual = Number(quantity) <= (rulesOf('weight').usual ?? Infinity);
  if (isUsual) return addOrOffer({ ...item, quantity }, name, product);
  till.open({ kind: 'many', item, name, product, quantity });
}

/** Whoever scans or taps is already on to the next item, so a miss is kept until it is seen to. */
function keepIfMissed(what: string, adding: Promise<unknown>) {
  adding.catch((thrown) => till.missed.push({ what, why: refusal(thrown) }));
  return till.report(adding);
}

export const pick = (product: Product) =>
  keepIfMissed(product.name, addTimes(takeTimes(), { sku: product.sku }, product.name, product));

export const pickVariant = (variant: Product, quantity: Schemas['ItemRequest']['quantity']) =>
  keepIfMissed(variant.name, addOrOffer({ sku: variant.sku, quantity }, variant.name, variant));

/** A receipt's number or QR code leads to its sale, for a refund or a reprint. */
async function openReceipt(search: string) {
  if (!/\d{6}/.test(search)) return false;
  const { data } = await ask(api.GET('/v1/transactions', { params: { query: { search } } }));
  const sale = data.find(({ document }) => search.toUpperCase().includes(document.number));
  if (sale) go(`sales/${sale.id}`);
  return sale !== undefined;
}

/** With `place`, words that are no code are a search, and that one of its results is meant. */
async function enter(words: string, times: string | undefined, place?: number) {
  const code = cardCodeIn(words);
  if (code) return void till.open({ kind: 'giftCard', code });
  if (/^\d+$/.test(words)) return addTimes(times, { barcode: words });
  if (await openReceipt(words)) return;
  if (place === undefined) return addTimes(times, { barcode: words });
  const { data } = await listProducts({ search: words, tiles: true }, Math.max(PAGE, place + 1));
  const coded = data.find(({ sku }) => sku === words);
  const product = coded ?? data[Math.min(place, data.length - 1)];
  return addTimes(
    times,
    product ? { sku: product.sku } : { barcode: words },
    product?.name,
    coded ? undefined : product,
  );
}

export const takeTyped = (place: number) => till.report(enter(partsOf(till.entry).words, takeTimes(), place));

/** A code means itself, and never whatever product has it in its name. */
export function takeScan(code: string, quantity?: Schemas['ItemRequest']['quantity']) {
  const { times, words } = partsOf(code);
  const typedTimes = takeTimes() ?? (quantity ? decimal(String(quantity)) : undefined);
  void keepIfMissed(words, enter(words, times ?? typedTimes, /\d/.test(words) ? undefined : 0));
}

/** For a scan while the customer is paying, when the basket cannot change. */
export function missScan(code: string) {
  badScan();
  till.missed.push({ what: code, why: new Refusal(t('common-stray-scan'), 'charge_unsettled') });
}
