import type { Product } from './products';

export interface Row {
  heading: string;
  /** A combination that was never made leaves a gap. */
  cells: { label: string; variant?: Product }[];
}

const distinct = (values: string[]) => [...new Set(values)];
export const longest = (values: string[]) => Math.max(0, ...values.map(({ length }) => length));

/** The option with the shortest values, such as the size, runs across. Each combination of the others is a row. */
export function rowsOf(variants: Product[]): Row[] {
  const valuesOf = (option: string) => distinct(variants.map(({ options }) => options[option] ?? ''));
  const names = distinct(variants.flatMap(({ options }) => Object.keys(options)));
  const width = (option: string) => (valuesOf(option).length > 1 ? longest(valuesOf(option)) : Number.MAX_VALUE);
  const [across = ''] = names.toSorted((one, other) => width(one) - width(other));
  const headingOf = ({ options }: Product) =>
    names.flatMap((option) => (option !== across && options[option]) || []).join(' · ');

  const rows = distinct(variants.map(headingOf)).map((heading) => ({
    heading,
    cells: valuesOf(across).map((label) => ({
      label,
      variant: variants.find((variant) => headingOf(variant) === heading && variant.options[across] === label),
    })),
  }));
  // Variants whose options do not tell them apart are listed by name.
  const placed = rows.flatMap(({ cells }) => cells).filter(({ variant }) => variant).length;
  if (placed === variants.length) return rows;
  return [{ heading: '', cells: variants.map((variant) => ({ label: variant.name, variant })) }];
}
