import { api, ask, byId, type Schemas } from '../api/client';

/** The products of which one has a barcode that the authority refused, each with the way to stop sending it. */
export function barcodeSuspects({ remedy }: Schemas['Document' | 'SharedRejection']) {
  if (remedy?.kind !== 'tax_code') return [];
  const body = { tax_codes: { [remedy.code]: 'true' } };
  return remedy.products.map(({ id, name }) => ({
    id,
    name,
    withhold: () => ask(api.PATCH('/v1/products/{id}', { ...byId(id), body })),
  }));
}
