// Whoever scans is already on to the next item, so what was not recorded is kept until it is seen to, even over a reload.

import type { Schemas } from '../api/client';

const KEPT = 'sello-unrecorded-goods';

export type NamedGoods = Schemas['CountedGoods'];

export interface Unrecorded {
  /** The id of its delivery or stocktake. */
  of: string;
  /** Its code or its name. */
  what: string;
  goods: NamedGoods;
  /** The quantity, as it was typed. */
  times?: string;
  why: { code: string; message: string };
}

let all = $state.raw<Unrecorded[]>(JSON.parse(sessionStorage.getItem(KEPT) ?? '[]'));

function keep(list: Unrecorded[]) {
  all = list;
  sessionStorage.setItem(KEPT, JSON.stringify(list));
}

export const unrecorded = {
  of: (id: string) => all.filter(({ of }) => of === id),
  add: (one: Unrecorded) => keep([...all, one]),
  remove: (one: Unrecorded) => keep(all.filter((other) => other !== one)),
};
