import type { Schemas } from '../api/client';
import { everyOf } from '../api/enums';
import { t } from '../i18n';
import { shop } from '../shell/shop.svelte';

export const METHODS = everyOf<Schemas['Method']>()(['cash', 'card', 'transfer', 'other']);

export interface Tender {
  method: Schemas['Method'];
  kind?: string | null;
}

/** The regime's kinds of a method, such as debit and credit, take the place of the method itself. */
export function tendersOf(method: Schemas['Method']): Tender[] {
  const kinds = shop.status?.tender_kinds.filter((one) => one.method === method) ?? [];
  return kinds.length > 0 ? kinds.map(({ kind }) => ({ method, kind })) : [{ method }];
}

export const tenderName = ({ method, kind }: Tender) =>
  shop.status?.tender_kinds.find((one) => one.method === method && one.kind === kind)?.label ?? t(`method-${method}`);
