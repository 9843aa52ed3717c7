// A layout has a character for each of a label's 13 digits.

import type { Schemas } from '../api/client';
import { t } from '../i18n';
import { listed } from '../kit/listed';

export const MOST_LAYOUTS = 10;

export const PRESETS = {
  weight: '20IIIIIWWWWWC',
  price: '21IIIIIPPPPPC',
  toledo: '2IIIIXPPPPPPC',
  six: '2IIIIIIPPPPPC',
};

const PARTS = { I: 'item', W: 'weight', P: 'price', X: 'ignored' } as const;

/** A shop that has set no layout reads labels by its prefixes. */
export function layoutsOf({ scale_layouts, weight_prefixes, price_prefixes }: Schemas['TillRules']): string[] {
  const after = (rest: string) => (prefix: number) => String(prefix).padStart(2, '0') + rest;
  if (scale_layouts?.length) return scale_layouts;
  return [...weight_prefixes.map(after('IIIIIWWWWWC')), ...price_prefixes.map(after('IIIIIPPPPPC'))];
}

const startOf = (layout: string) => layout.replace(/\D.*/, '');

/** One label could be read by both, which the backend refuses. */
export const overlap = (one: string, other: string) =>
  startOf(one).startsWith(startOf(other)) || startOf(other).startsWith(startOf(one));

/** Nothing for one that cannot be a layout. The backend is the judge of the rest. */
export function inWords(layout: string): string | undefined {
  const [, start, rest] = /^((?:2|02)\d*)([IWPX]+)C$/.exec(layout) ?? [];
  if (!start || !rest || layout.length !== 13 || !rest.includes('I') || rest.includes('W') === rest.includes('P'))
    return undefined;
  const parts = (rest.match(/I+|W+|P+|X+/g) ?? []).map((run) =>
    t(`scales-part-${PARTS[run[0] as keyof typeof PARTS]}`, { count: run.length }),
  );
  return t('scales-in-words', { start, parts: listed(parts) });
}
