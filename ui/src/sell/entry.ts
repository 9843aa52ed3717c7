// What is typed or scanned into the Sell screen: a code, a name or a receipt's number, perhaps after a quantity.

import { api, ask, refusal, Refusal, type Schemas } from '../api/client';
import { language } from '../i18n';
import { readNumber } from '../i18n/numbers';
import { badScan } from '../input/sounds';
import { complaintAbout, rulesOf } from '../kit/number-kinds';
import { go } from '../shell/route.svelte';
import { till } from './till.svelte';

/** `3*` before a code or a name is a quantity. */
export function partsOf(entry: string) {
  const [, times, words = ''] = /^(?:\s*([-+]?[\d.,]+)\s*\*)?\s*(.*?)\s*$/.exec(entry) ?? [];
  return { times, words };
}

/** Empties the entry, and returns the quantity that it had. */
function takeTimes(): string | undefined {
  const { times } = partsOf(till.entry);
  till.entry = '';
  return times;
}

async function addTimes(times: string | undefined, item: Schemas['ItemRequest'], name?: string) {
  if (times === undefined) return till.add(item, name);
  const rules = rulesOf('quantity');
  const reading = readNumber(times, rules, language.locale);
  if (reading.fault) {
    badScan();
    throw new Refusal(complaintAbout(times, reading, rules), 'invalid_quantity');
  }
  // It is not known yet whether these are units or kilos.
  const isUsual = Number(reading.value) <= (rulesOf('weight').usual ?? Infinity);
  if (isUsual) return till.add({ ...item, quantity: reading.value }, name);
  till.open({ kind: 'many', item, name, quantity: reading.value });
}

/** Whoever scans or taps is already on to the next item, so a miss is kept until it is seen to. */
function keepIfMissed(what: string, adding: Promise<unknown>) {
  adding.catch((thrown) => till.missed.push({ what, why: refusal(thrown) }));
  return till.report(adding);
}

export const pick = ({ sku, name }: Schemas['Product']) => keepIfMissed(name, addTimes(takeTimes(), { sku }, name));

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
  if (/^\d+$/.test(words)) return addTimes(times, { barcode: words });
  if (await openReceipt(words)) return;
  if (place === undefined) return addTimes(times, { barcode: words });
  const { data } = await ask(api.GET('/v1/products', { params: { query: { search: words, limit: 100 } } }));
  const product = data.find((found) => found.sku === words) ?? data[Math.min(place, data.length - 1)];
  return addTimes(times, product ? { sku: product.sku } : { barcode: words }, product?.name);
}

export const takeTyped = (place: number) => till.report(enter(partsOf(till.entry).words, takeTimes(), place));

/** A code means itself, and never whatever product has it in its name. */
export function takeScan(code: string) {
  const { times, words } = partsOf(code);
  const typedTimes = takeTimes();
  void keepIfMissed(words, enter(words, times ?? typedTimes, /\d/.test(words) ? undefined : 0));
}
