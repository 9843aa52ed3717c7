import { api, ask, type Schemas } from '../../api/client';
import { t } from '../../i18n';

export type Stocktake = Schemas['Stocktake'];

export const scopeOf = ({ category }: Stocktake) =>
  category === null || category === undefined ? t('stocktake-whole-shop') : category || t('catalogue-no-category');

export const titleOf = (stocktake: Stocktake) => [stocktake.name, scopeOf(stocktake)].filter(Boolean).join(' · ');

export const changeCount = (id: string, product_id: string, body: Schemas['CountChange']) =>
  ask(api.PATCH('/v1/stocktakes/{id}/counts/{product_id}', { params: { path: { id, product_id } }, body }));

export const removeCount = (id: string, product_id: string) =>
  ask(api.DELETE('/v1/stocktakes/{id}/counts/{product_id}', { params: { path: { id, product_id } } }));
