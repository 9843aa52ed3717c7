import { shop } from '../shell/shop.svelte';
import { t } from '.';

/** Amounts arrive as exact decimal text, and Intl formats such text without rounding it through a float. */
export function money(amount: string): string {
  const format = new Intl.NumberFormat(t.locale, { style: 'currency', currency: shop.status?.currency ?? 'XXX' });
  return format.format(amount as `${number}`);
}

function inShopZone(at: string | number, options: Intl.DateTimeFormatOptions): string {
  return new Intl.DateTimeFormat(t.locale, { ...options, timeZone: shop.status?.time_zone }).format(new Date(at));
}

export const clockTime = (at: string | number) => inShopZone(at, { timeStyle: 'short' });
export const exactTime = (at: string) => inShopZone(at, { timeStyle: 'medium' });
export const dateTime = (at: string) => inShopZone(at, { dateStyle: 'medium', timeStyle: 'short' });

export function duration(seconds: number): string {
  const units = [
    ['day', 86_400],
    ['hour', 3_600],
    ['minute', 60],
  ] as const;
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size) ?? ['second', 1];
  return new Intl.NumberFormat(t.locale, { style: 'unit', unit, unitDisplay: 'long' }).format(
    Math.round(seconds / size),
  );
}
