import { api, ask, type Schemas } from '../api/client';

type Product = Schemas['Product'];

export const MOST_OPTIONS = 3;
export const MOST_VARIANTS = 200;
const PAGE = 100;
const PLACE = 'variants-';

export const variantsPlace = (id: string) => `catalogue/${PLACE}${id}`;
/** Whose variants the last part of an address asks for. */
export const parentIn = (detail = '') => (detail.startsWith(PLACE) ? detail.slice(PLACE.length) : undefined);

export async function variantsOf(parent_id: string, archived = false): Promise<Product[]> {
  const all: Product[] = [];
  for (;;) {
    const query = { parent_id, archived, offset: all.length, limit: PAGE };
    const { data, total } = await ask(api.GET('/v1/products', { params: { query } }));
    all.push(...data);
    if (data.length === 0 || all.length >= total) return all;
  }
}

/** Names and values. The API sorts them by name; the order that they were given in survives in the variant's name. */
export function ownOptions({ name, options }: Product): [string, string][] {
  const placeOf = (value: string) => name.split(' / ').lastIndexOf(value);
  return Object.entries(options).toSorted(([, one], [, other]) => placeOf(one) - placeOf(other));
}

/** Such as “M / Red”. */
export const shortName = (variant: Product) =>
  ownOptions(variant)
    .map(([, value]) => value)
    .join(' / ') || variant.name;

/** The options that these were made from. */
export function optionsOf(variants: Product[]): { name: string; values: string[] }[] {
  const names = new Set(variants.flatMap(ownOptions).map(([name]) => name));
  return Array.from(names, (name) => ({
    name,
    values: [...new Set(variants.flatMap(({ options }) => options[name] ?? []))],
  }));
}

/** A comma parts values too, unless it may be the decimal mark of a size such as 37,5. */
export const valuesIn = (typed: string) => [
  ...new Set(
    typed
      .split(/[\n;]|,(?!5\b)|(?<!\d),/)
      .map((value) => value.trim())
      .filter(Boolean),
  ),
];
