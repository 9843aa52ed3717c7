import { base64Of } from '../api/base64';
import { api, ask, byId, type Schemas } from '../api/client';
import type { Barcode } from './barcodes';

export const fieldsOf = (product?: Schemas['Product']) => ({
  name: product?.name ?? '',
  sku: product?.sku ?? '',
  category: product?.category ?? '',
  price: product && !product.open_price ? product.price : '',
  open_price: product?.open_price ?? false,
  tax_percent: product?.tax_percent ?? '',
  tax_profile: product?.tax_profile ?? '',
  by_weight: product?.by_weight ?? false,
  tracks_stock: product?.tracks_stock ?? true,
  low_stock: product?.low_stock ?? '0',
  full_stock: product?.full_stock && Number(product.full_stock) > 0 ? product.full_stock : '',
  cost: product?.cost ?? '',
  supplier_id: product?.supplier_id ?? '',
  supplier_code: product?.supplier_code ?? '',
  contents: product?.contents ?? '',
  archived: product?.archived ?? false,
});

export const saveUnits = (id: string, { code, units }: Barcode) =>
  ask(api.POST('/v1/products/{id}/barcodes', { ...byId(id), body: { barcode: code, units } }));

/** Null removes it. */
export const savePicture = async (id: string, file: File | null) =>
  ask(
    file
      ? api.PUT('/v1/products/{id}/picture', { ...byId(id), body: { file: await base64Of(file) } })
      : api.DELETE('/v1/products/{id}/picture', byId(id)),
  );
