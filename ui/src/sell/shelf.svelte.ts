// What the tiles show. It outlasts a sale's outcome, so the next sale finds the shelf ready.

import { api, ask } from '../api/client';
import { onCatalogueChange, remote } from '../api/remote.svelte';
import { shop } from '../shell/shop.svelte';
import { listProducts, PAGE, type Product } from './products';
import { till } from './till.svelte';

/** One screenful, since each key press draws them anew. */
const RESULTS = 24;
/** Folds other tills' changes into one look at the stock. */
const RESTOCK_MS = 2_000;

export type Page = 'favourites' | 'all' | { category: string };
export type Shelf = ReturnType<typeof shelfFor>;

export const stockOf = (product: Product) =>
  product.variants ? (product.variants.stock ?? null) : product.tracks_stock ? product.stock : null;

const isInStock = (product: Product) => Number(stockOf(product)) > 0;

export function shelfFor(words: () => string) {
  // A code on its way from a scanner is not a search, and must not make the tiles flicker.
  const search = $derived(/^\d*$/.test(words()) ? '' : words());
  let opening = $state<'favourites' | 'all'>();
  /** What the cashier turned to during this sale. */
  let turned = $state.raw<{ page: Page; during?: string }>();
  let lengthened = $state.raw<{ list: string; most: number }>();
  /** Counts the looks at the stock. */
  let looks = $state(0);
  let stockVersion = $state(shop.version);

  const lastSale = $derived(till.lastSale?.id);
  const follow = () => `${shop.catalogueVersion} ${lastSale} ${looks}`;
  const categories = remote(() => ask(api.GET('/v1/categories')), onCatalogueChange);

  let ranked: { ids: string[]; after?: string } = { ids: [] };
  const favourites = remote(async () => {
    const answer = await ask(api.GET('/v1/favourites')).catch((thrown) => {
      opening ??= 'all';
      throw thrown;
    });
    opening ??= answer.data.length > 0 ? 'favourites' : 'all';
    const keepsPlaces = !answer.arranged && ranked.after === lastSale;
    const data = keepsPlaces ? inOrderOf(ranked.ids, answer.data) : answer.data;
    ranked = { ids: data.map(({ id }) => id), after: lastSale };
    return data;
  }, follow);

  function exists(page: Page) {
    if (page === 'favourites') return Boolean(favourites.value?.length ?? true);
    return page === 'all' || Boolean(categories.value?.data.some(({ name }) => name === page.category));
  }
  const wanted = $derived(turned && turned.during === lastSale ? turned.page : opening);
  const page = $derived(wanted && !exists(wanted) ? 'all' : wanted);
  const category = $derived(!search && typeof page === 'object' ? page.category : undefined);
  const isListed = $derived(search !== '' || (page !== undefined && page !== 'favourites'));
  const list = $derived(JSON.stringify([search, category]));
  const most = $derived(lengthened?.list === list ? lengthened.most : search ? RESULTS : PAGE);

  const listed = remote(async () => {
    if (!isListed) return undefined;
    const asked = { found: search, list };
    return { ...asked, ...(await listProducts({ search, category, tiles: true }, most)) };
  }, follow);
  const value = $derived.by(() => {
    if (isListed && (listed.value || listed.error)) return listed.value;
    // The favourites stay up until another page has come.
    const data = favourites.value;
    return data?.length && opening ? { data, total: data.length, found: '', list: 'favourites' } : undefined;
  });

  // Products track stock unless told not to, and a shop that never counts it must not see every tile sold out.
  let countsStock = $state(false);
  $effect(() => {
    if (value?.data.some(isInStock)) countsStock = true;
  });

  // The stock is looked at only between customers.
  const isStockStale = $derived(countsStock && !till.basket?.lines.length && shop.version !== stockVersion);
  $effect(() => {
    if (!isStockStale) return;
    const timer = setInterval(() => ([stockVersion, looks] = [shop.version, looks + 1]), RESTOCK_MS);
    return () => clearInterval(timer);
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return isListed ? listed.error : favourites.error;
    },
    reload: () => Promise.all([categories, favourites, listed].map((one) => one.reload())).then(() => undefined),
    get search() {
      return search;
    },
    /** None while a search is shown. */
    get page() {
      return search ? undefined : page;
    },
    get categories() {
      return categories.value?.data ?? [];
    },
    get countsStock() {
      return countsStock;
    },
    get hasFavourites() {
      return Boolean(favourites.value?.length);
    },
    turnTo: (page: Page) => (turned = { page, during: lastSale }),
    lengthen: () => (lengthened = { list, most: most + PAGE }),
  };
}

/** Another till's sale may reorder the best sellers, and no tile may move under a finger. */
function inOrderOf(ids: string[], products: Product[]) {
  const place = ({ id }: Product) => (ids.includes(id) ? ids.indexOf(id) : ids.length);
  return products.toSorted((one, other) => place(one) - place(other));
}
