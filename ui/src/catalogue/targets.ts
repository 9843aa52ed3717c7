import type { Schemas } from '../api/client';
import { t } from '../i18n';
import { listed } from '../kit/listed';

/** What a set of extras or an offer is for. */
export type Targets = Pick<Schemas['ExtraSet'], 'products' | 'categories'>;

const MOST_NAMED = 4;

export const targetsOf = (stored?: Targets): Targets => ({
  products: stored?.products ?? [],
  categories: stored?.categories ?? [],
});

export const asRequest = ({ products, categories }: Targets) => ({ skus: products.map(({ sku }) => sku), categories });

/** Empty if there are none. */
export function targetsInWords({ products, categories }: Targets): string {
  const names = [...categories.map((name) => t('targets-category', { name })), ...products.map(({ name }) => name)];
  if (names.length <= MOST_NAMED) return listed(names);
  return listed([...names.slice(0, MOST_NAMED - 1), t('targets-more', { count: names.length - MOST_NAMED + 1 })]);
}
