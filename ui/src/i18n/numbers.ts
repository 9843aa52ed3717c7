// Decimal text between the backend's form and a locale's. Digits are never touched, so nothing is rounded.

const marks: Partial<Record<string, string>> = {};

export const decimalMarkOf = (locale: string) => (marks[locale] ??= (0.5).toLocaleString(locale).charAt(1));

/** Thousands stay ungrouped, so that what is shown can be typed back. */
export const toLocal = (exact: string, locale: string) => exact.replace('.', decimalMarkOf(locale));

/** What a number may be. */
export interface Scale {
  decimals: number;
  least: number;
  most: number;
  /** What may be typed beside it, in lower case, and how many of the field's own unit that is. */
  units?: Partial<Record<string, number>>;
}

export type Reading =
  | { value: string; fault?: undefined }
  | { fault: 'ambiguous'; either: [string, string] }
  | { fault: 'unreadable' | 'decimals' | 'range' };

const TYPED = /^(?<sign>[-−+]?)\s*(?<before>[^\d\s.,+−-]*)\s*(?<digits>[\d.,][\d.,\s]*?)\s*(?<after>[^\d\s.,]*)$/;
const PLAIN = /^(\d*)(?:[.,](\d*))?$/;
const GROUPED = /^([1-9]\d{0,2}([.,\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;

const exact = (whole = '', fraction = '') => (whole.replace(/\D|^0+/g, '') || '0') + (fraction && `.${fraction}`);

/** Each thing that the digits can mean. Only a lone mark before three digits, as in 1.300, has two meanings. */
function meaningsOf(digits: string, scale: Scale, locale: string): string[] {
  const [plain, grouped] = [PLAIN.exec(digits), GROUPED.exec(digits)];
  const asFraction = plain && /\d/.test(digits) ? [exact(plain[1], plain[2])] : [];
  const asThousands = grouped ? [exact(grouped[1], grouped[3])] : [];
  if (asFraction.length === 0 || asThousands.length === 0) return [...asFraction, ...asThousands];
  const isLocalMark = digits.includes(decimalMarkOf(locale));
  const takesThreeDecimals = scale.decimals >= 3;
  // The local reading stands where it makes sense for the field. Anything else may be a habit from elsewhere.
  if (isLocalMark && takesThreeDecimals) return asFraction;
  if (!isLocalMark && !takesThreeDecimals) return asThousands;
  return [...asFraction, ...asThousands];
}

function faultOf(value: string, { decimals, least, most }: Scale) {
  if ((value.split('.')[1] ?? '').replace(/0+$/, '').length > decimals) return 'decimals';
  return Number(value) < least || Number(value) > most ? 'range' : undefined;
}

/** `typed` is not blank. A value is exact decimal text, as the backend takes it. */
export function readNumber(typed: string, scale: Scale, locale: string): Reading {
  const { sign = '', before = '', digits = '', after = '' } = TYPED.exec(typed.trim())?.groups ?? {};
  const unit = (before + after).toLowerCase();
  const factor = unit ? scale.units?.[unit] : 1;
  if (typeof factor !== 'number') return { fault: 'unreadable' };
  const meanings = meaningsOf(digits, scale, locale).map((value) => {
    const converted = factor === 1 ? value : String(Number((Number(value) * factor).toFixed(scale.decimals)));
    return sign && sign !== '+' ? `-${converted}` : converted;
  });
  const [first] = meanings;
  if (first === undefined) return { fault: 'unreadable' };
  const fitting = meanings.filter((value) => !faultOf(value, scale));
  const [value, other] = fitting;
  // A fraction that is too fine is more likely a slip than a thousand times as much.
  if (value === undefined || faultOf(first, scale) === 'decimals') return { fault: faultOf(first, scale) ?? 'range' };
  return other === undefined
    ? { value }
    : { fault: 'ambiguous', either: [String(Number(value)), String(Number(other))] };
}
