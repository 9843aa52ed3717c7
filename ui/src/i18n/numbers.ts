// Decimal text between the backend's form and a locale's. Digits are never touched, so nothing is rounded.

const marks: Partial<Record<string, string>> = {};
export const decimalMarkOf = (locale: string) => (marks[locale] ??= (0.5).toLocaleString(locale).charAt(1));

/** Thousands stay ungrouped, so that what is shown can be typed back. */
export const toLocal = (exact: string, locale: string) => exact.replace('.', decimalMarkOf(locale));

/** The backend refuses “1,250” as ambiguous, which it is not where the comma is the decimal mark. */
export function fromLocal(typed: string, locale: string): string {
  return decimalMarkOf(locale) === ',' && /^[^.,]*,[^.,]*$/.test(typed) ? typed.replace(',', '.') : typed;
}

/** No amount of money has three decimals, so where the comma is the decimal mark “1.250” is in the thousands. */
export function moneyFromLocal(typed: string, locale: string): string {
  const isGrouped = decimalMarkOf(locale) === ',' && /^-?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/.test(typed.trim());
  return fromLocal(isGrouped ? typed.replaceAll('.', '') : typed, locale);
}
