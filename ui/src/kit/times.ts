// A quantity that is typed before a code or a name, as in `3*`.

import { Refusal } from '../api/client';
import { language } from '../i18n';
import { readNumber } from '../i18n/numbers';
import { badScan } from '../input/sounds';
import { complaintAbout, rulesOf } from './number-kinds';

export function partsOf(entry: string) {
  const [, times, words = ''] = /^(?:\s*([-+]?[\d.,]+)\s*\*)?\s*(.*?)\s*$/.exec(entry) ?? [];
  return { times, words };
}

/** As exact decimal text. One that will not do is refused. */
export function readTimes(times: string): string {
  const rules = rulesOf('quantity');
  const reading = readNumber(times, rules, language.locale);
  if (!reading.fault) return reading.value;
  badScan();
  throw new Refusal(complaintAbout(times, reading, rules), 'invalid_quantity');
}
