import { api, ask, Refusal, type Schemas } from '../api/client';
import { t } from '../i18n';

export type Product = Schemas['Product'];
type Filter = { search?: string; category?: string; tiles?: boolean; parent_id?: string };

/** The most that one answer holds. */
export const PAGE = 100;

/** The first `most` that match, over as many answers as that takes. */
export async function listProducts(filter: Filter, most = Infinity) {
  let data: Product[] = [];
  for (let offset = 0; ; offset += PAGE) {
    const query = { ...filter, offset, limit: Math.min(PAGE, most - offset) };
    const page = await ask(api.GET('/v1/products', { params: { query } }));
    // One that is added meanwhile pushes another on to the next page.
    data = [...data, ...page.data.filter(({ id }) => !data.some((known) => known.id === id))];
    if (offset + PAGE >= Math.min(page.total, most)) return { data, total: page.total };
  }
}

/** The product behind a code that the basket would not take as it was. */
export async function productOf({ barcode, sku }: Schemas['ItemRequest']): Promise<Product> {
  const code = barcode ?? sku ?? '';
  const { data } = await listProducts({ search: code }, PAGE);
  const product =
    data.find(({ barcodes, packs }) => barcodes.includes(code) || packs.some((pack) => pack.barcode === code)) ??
    data.find((one) => one.sku.toUpperCase() === code.toUpperCase()) ??
    (data.length === 1 ? data[0] : undefined);
  if (!product) throw new Refusal(t('pick-by-name', { code }), 'unknown_product');
  return product;
}
