import { language } from '../i18n';
import type { Period } from './periods';

const inUtc = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(language.locale, { ...options, timeZone: 'UTC' });

export const shortDay = (day: string) => inUtc({ day: 'numeric', month: 'short' }).format(new Date(day));
export const longDay = (day: string) =>
  inUtc({ weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' }).format(new Date(day));
export const monthName = (month: number) => inUtc({ month: 'long' }).format(Date.UTC(2000, month - 1));
export const periodName = ({ from, to }: Period) =>
  inUtc({ dateStyle: 'long' }).formatRange(new Date(from), new Date(to));
export const hourName = (hour: string) => inUtc({ timeStyle: 'short' }).format(Date.UTC(2000, 0, 1, Number(hour)));
export const hourSpan = (hour: string) => `${hourName(hour)}–${hourName(String(Number(hour) + 1))}`;
export const whole = (count: number) => count.toLocaleString(language.locale);

export function briefTime(ms: number): string {
  const [unit, size] = ms < 1_000 ? ['millisecond', 1] : ['second', 1_000];
  return new Intl.NumberFormat(language.locale, { style: 'unit', unit, maximumFractionDigits: 1 }).format(ms / size);
}

/** A round mark on a chart's scale, not an amount that anyone paid. */
export const scaleMark = (value: number, currency: string) =>
  new Intl.NumberFormat(language.locale, {
    style: 'currency',
    currency,
    notation: 'compact',
    maximumSignificantDigits: 3,
  }).format(value);
