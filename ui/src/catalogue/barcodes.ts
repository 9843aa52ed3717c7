import type { Schemas } from '../api/client';

/** A code that means more than one unit is a pack's. */
export interface Barcode {
  code: string;
  units: number;
}

export const barcodesOf = (product?: Schemas['Product']): Barcode[] =>
  product?.barcodes.map((code) => ({
    code,
    units: Number(product.packs.find(({ barcode }) => barcode === code)?.units ?? 1),
  })) ?? [];

/** A code that is already there takes the new units. */
export const withBarcode = (barcodes: Barcode[], { code, units }: Barcode) =>
  code.trim()
    ? [...barcodes.filter((other) => other.code !== code.trim()), { code: code.trim(), units: units || 1 }]
    : barcodes;

/** `units` are those that a product's change cannot carry. */
export function barcodeChanges(before: Barcode[], after: Barcode[]) {
  const had = (code: string) => before.find((old) => old.code === code);
  return {
    added: after.filter(({ code, units }) => units === 1 && !had(code)).map(({ code }) => code),
    removed: before.filter((old) => !after.some(({ code }) => code === old.code)).map(({ code }) => code),
    units: after.filter(({ code, units }) => units !== (had(code)?.units ?? 1)),
  };
}
