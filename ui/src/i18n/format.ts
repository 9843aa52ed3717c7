import { shop } from '../shell/shop.svelte';
import { language } from './language.svelte';
import { decimalMarkOf, toLocal } from './numbers';

/** Making a format takes far longer than using one, and each holds memory outside the script's heap. */
function kept<Options, Format>(Maker: new (locale: string, options: Options) => Format) {
  const formats = new Map<string, Format>();
  return (options: Options): Format => {
    const key = language.locale + JSON.stringify(options);
    const format = formats.get(key) ?? new Maker(language.locale, options);
    formats.set(key, format);
    return format;
  };
}
const numberFormat = kept<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dateFormat = kept<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);

/** Amounts arrive as exact decimal text, and Intl formats such text without rounding it through a float. */
export function money(amount: string): string {
  const format = numberFormat({ style: 'currency', currency: shop.status?.currency ?? 'XXX' });
  return format.format(amount as `${number}`);
}

/** A quantity, a weight or any other exact decimal text. */
export const decimal = (exact: string) => toLocal(exact, language.locale);
export const decimalMark = () => decimalMarkOf(language.locale);
/** With its thousands grouped, for reading only. */
export const figure = (value: string | number) =>
  numberFormat({ maximumFractionDigits: 20 }).format(`${value}` as `${number}`);

export const moneyDecimals = () =>
  numberFormat({ style: 'currency', currency: shop.status?.currency ?? 'XXX' }).resolvedOptions()
    .maximumFractionDigits ?? 2;

/** A unit's cost has two more decimals than a price. */
export const costDecimals = () => moneyDecimals() + 2;

export function unitCost(amount: string): string {
  const currency = shop.status?.currency ?? 'XXX';
  const format = numberFormat({ style: 'currency', currency, maximumFractionDigits: costDecimals() });
  return format.format(amount as `${number}`);
}

/** A change, with its plus or minus. */
export const signed = (value: string) =>
  numberFormat({ maximumFractionDigits: 20, signDisplay: 'exceptZero' }).format(value as `${number}`);

/** Takes “21” for 21%. */
export function percent(exact: string): string {
  const format = numberFormat({ style: 'unit', unit: 'percent', maximumFractionDigits: 20 });
  return format.format(exact as `${number}`);
}

function inShopZone(at: string | number, options: Intl.DateTimeFormatOptions): string {
  return dateFormat({ ...options, timeZone: shop.status?.time_zone }).format(new Date(at));
}

export const clockTime = (at: string | number) => inShopZone(at, { timeStyle: 'short' });
export const exactTime = (at: string) => inShopZone(at, { timeStyle: 'medium' });
export const shortDay = (at: string) => inShopZone(at, { dateStyle: 'short' });
export const dateTime = (at: string) => inShopZone(at, { dateStyle: 'medium', timeStyle: 'short' });
/** Takes “2027-01-31”, which is the same day in every zone. */
export const calendarDay = (day: string) => dateFormat({ dateStyle: 'medium', timeZone: 'UTC' }).format(new Date(day));

/** In the order of their names. */
export function countriesNamed(codes: string[]): { code: string; name: string }[] {
  const names = new Intl.DisplayNames(language.locale, { type: 'region' });
  const { compare } = new Intl.Collator(language.locale);
  return codes.map((code) => ({ code, name: names.of(code) ?? code })).toSorted((a, b) => compare(a.name, b.name));
}

export const fileSize = (bytes: number) =>
  numberFormat({ style: 'unit', unit: 'megabyte', maximumFractionDigits: 1 }).format(bytes / 1e6);

export function duration(seconds: number): string {
  const units = [
    ['day', 86_400],
    ['hour', 3_600],
    ['minute', 60],
  ] as const;
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size) ?? ['second', 1];
  return numberFormat({ style: 'unit', unit, unitDisplay: 'long' }).format(Math.round(seconds / size));
}
