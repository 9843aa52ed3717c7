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

/** Sello's own kinds, under every regime. They move a balance, and no money changes hands. */
const BALANCE_KINDS = ['account', 'gift_card', 'exchange'] as const;

export const ON_ACCOUNT = { method: 'other', kind: 'account' } as const;
export const GIFT_CARD = { method: 'other', kind: 'gift_card' } as const;

export const balanceKindOf = ({ method, kind }: Tender) =>
  BALANCE_KINDS.find((one) => method === 'other' && one === kind);

/** A provider tells these apart even where the regime does not. */
const CHARGED_KINDS = ['debit', 'credit', 'pix'] as const;

export const PIX = { method: 'transfer', kind: 'pix' } as const;
export const STATIC_PIX = { method: 'transfer', kind: 'pix_static' } as const;

export const isAnyPix = (kind: Tender['kind']) => kind === PIX.kind || kind === STATIC_PIX.kind;

/** The till has a terminal, a bank or a PIX key. */
export function takesWithoutRetyping() {
  const ways = shop.status?.ways_to_pay;
  return Boolean(ways?.terminal || ways?.dynamic_pix || ways?.static_pix);
}

export function tenderName(tender: Tender): string {
  const balanceKind = balanceKindOf(tender);
  if (balanceKind) return t(`tender-${balanceKind}`);
  const { method, kind } = tender;
  const ofRegime = shop.status?.tender_kinds.find((one) => one.method === method && one.kind === kind);
  const charged = CHARGED_KINDS.find((one) => one === kind);
  return ofRegime?.label ?? (charged ? t(`charge-kind-${charged}`) : t(`method-${method}`));
}
