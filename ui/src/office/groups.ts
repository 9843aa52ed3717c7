import type { ChainShop } from './client';

export const groupsOf = (shops: ChainShop[]) =>
  [...new Set(shops.map(({ group }) => group).filter(Boolean))].toSorted();
