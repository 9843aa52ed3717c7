// The kinds of number that people type, and what is said when one will not do.

import { t } from '../i18n';
import { costDecimals, decimal, figure, money, moneyDecimals, percent, unitCost } from '../i18n/format';
import type { Reading, Scale } from '../i18n/numbers';

export interface NumberRules extends Scale {
  /** More than this is possible, but more likely a slip, so it has to be confirmed. */
  usual?: number;
  /** Likewise less than this, unless it is zero. */
  usualLeast?: number;
  /** It takes the place of a number, so whoever types a plus before it may mean to add. */
  replaces?: boolean;
  /** With its unit. */
  show: (value: string) => string;
}

/** The backend's own limits. */
const [MOST_MONEY, MOST_SOLD, MOST_IN_STOCK, MOST_WHOLE] = [9_999_999_999, 99_999, 999_999_999, 999_999_999];

const CURRENCIES = { '€': 1, eur: 1, r$: 1, $: 1, brl: 1 };
const KILOS = { kg: 1, g: 0.001, gr: 0.001 };
const kilos = (value: string) => `${figure(value)} kg`;
/** How each unit of time is written in the till's languages, by its length in seconds. */
const TIMES = [
  [0.001, 'ms'],
  [1, 's sec seg second seconds segundo segundos'],
  [60, 'min minute minutes minuto minutos'],
  [3_600, 'h hour hours hora horas'],
  [86_400, 'd day days dia dias día días'],
] as const;
const inSeconds = (unit: number) =>
  Object.fromEntries(TIMES.flatMap(([seconds, names]) => names.split(' ').map((name) => [name, seconds / unit])));

const KINDS = {
  money: () => ({
    decimals: moneyDecimals(),
    least: 0,
    most: MOST_MONEY,
    usual: 2_000,
    units: CURRENCIES,
    show: money,
  }),
  cost: () => ({
    decimals: costDecimals(),
    least: 0,
    most: MOST_MONEY,
    usual: 2_000,
    units: CURRENCIES,
    show: unitCost,
  }),
  drawer: () => ({
    decimals: moneyDecimals(),
    least: 0,
    most: MOST_MONEY,
    usual: 5_000,
    units: CURRENCIES,
    show: money,
  }),
  weight: () => ({ decimals: 3, least: 0.001, most: MOST_SOLD, usual: 30, units: KILOS, show: kilos }),
  units: () => ({ decimals: 0, least: 1, most: MOST_SOLD, usual: 200, show: figure }),
  /** Of something that may be either. */
  quantity: () => ({ decimals: 3, least: 0.001, most: MOST_SOLD, usual: 200, show: figure }),
  stockUnits: () => ({ decimals: 0, least: 0, most: MOST_IN_STOCK, usual: 10_000, show: figure }),
  stockWeight: () => ({ decimals: 3, least: 0, most: MOST_IN_STOCK, usual: 2_000, units: KILOS, show: kilos }),
  percent: () => ({ decimals: 4, least: 0, most: 100, units: { '%': 1 }, show: percent }),
  /** 0.21 is more likely a fraction than a rate. */
  rate: () => ({ decimals: 4, least: 0, most: 100, usualLeast: 1, units: { '%': 1 }, show: percent }),
  whole: () => ({ decimals: 0, least: 0, most: MOST_WHOLE, show: figure }),
  seconds: () => ({
    decimals: 3,
    least: 0,
    most: MOST_WHOLE,
    units: inSeconds(1),
    show: (value) => `${figure(value)} s`,
  }),
  hours: () => ({
    decimals: 4,
    least: 0,
    most: MOST_WHOLE,
    units: inSeconds(3_600),
    show: (value) => `${figure(value)} h`,
  }),
} satisfies Record<string, () => NumberRules>;

export type NumberKind = keyof typeof KINDS;
export type Bounds = Partial<Pick<NumberRules, 'decimals' | 'least' | 'most' | 'usual' | 'usualLeast' | 'replaces'>>;

/** For a new price. One that is this far from the old has more likely lost its decimal mark, or gained one. */
export const nearPrice = (old = ''): Bounds =>
  Number(old) > 0 ? { usual: Number(old) * 8, usualLeast: Number(old) / 8 } : {};

/** Asks whether a value that will do is really meant. Empty for an ordinary one. */
export function doubtAbout(typed: string, value: string, rules: NumberRules): string {
  const { usual = Infinity, usualLeast = 0, replaces, show } = rules;
  if (replaces && typed.trim().startsWith('+')) return t('numbers-replaces', { value: show(value) });
  const size = Math.abs(Number(value));
  if (size > usual) return t('numbers-unusual', { value: show(value) });
  return size > 0 && size < usualLeast ? t('numbers-unusually-low', { value: show(value) }) : '';
}

export const rulesOf = (kind: NumberKind, bounds?: Bounds): NumberRules => ({ ...KINDS[kind](), ...bounds });

/** Empty for a reading that will do. */
export function complaintAbout(typed: string, reading: Reading, { decimals, least, most, show }: NumberRules): string {
  switch (reading.fault) {
    case 'unreadable':
      return t('numbers-unreadable', { typed: typed.trim() });
    case 'ambiguous':
      return t('numbers-ambiguous', {
        typed: typed.trim(),
        one: decimal(reading.either[0]),
        other: decimal(reading.either[1]),
      });
    case 'decimals':
      return decimals === 0 ? t('numbers-whole') : t('numbers-decimals', { most: decimals });
    case 'range':
      return t('numbers-range', { least: show(String(least)), most: show(String(most)) });
    default:
      return '';
  }
}
