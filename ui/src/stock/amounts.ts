import type { Schemas } from '../api/client';
import { figure } from '../i18n/format';

type Goods = Pick<Schemas['Goods'], 'by_weight'> | null | undefined;

export const amountOf = (goods: Goods, quantity: string) => `${figure(quantity)}${goods?.by_weight ? ' kg' : ''}`;
export const numberKindOf = (goods: Goods) => (goods?.by_weight === false ? 'stockUnits' : 'stockWeight');

/** Quantities have three decimals, which a float's error does not reach. */
export const sum = (one: string, other: string, sign: 1 | -1 = 1) =>
  String(Math.round((Number(one) + sign * Number(other)) * 1_000) / 1_000);
