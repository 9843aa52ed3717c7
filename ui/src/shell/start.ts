// What the page asks for first. It need not wait for the screens or their language.

import { loadServer } from '../desktop/server.svelte';
import { shop } from './shop.svelte';
import { attempt } from './toast.svelte';

export async function useSignInLink() {
  const link = location.hash;
  if (!link.startsWith('#token=')) return;
  location.replace('#/sell');
  await attempt(() => shop.signIn(link));
}

export const findShop = () => Promise.all([useSignInLink(), attempt(loadServer)]).then(() => shop.start());
