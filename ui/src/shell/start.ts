// What the page asks for before it draws anything.

import { loadServer } from '../desktop/server.svelte';
import { loadFirstLanguage } from '../i18n';
import { shop } from './shop.svelte';
import { attempt } from './toast.svelte';

/** After this the page says that it is loading, and shows the rest as it comes. */
const LONGEST_BLANK_MS = 150;

export async function useSignInLink() {
  const link = location.hash;
  if (!link.startsWith('#token=')) return;
  location.replace('#/sell');
  await attempt(() => shop.signIn(link));
}

const findShop = () => Promise.all([useSignInLink(), attempt(loadServer)]).then(() => shop.start());

/** Drawing before the font or the status is there means laying everything out twice. */
export async function untilReadyToDraw() {
  const { fontFamily } = getComputedStyle(document.body);
  const font = document.fonts.load(`1em ${fontFamily}`).catch(() => undefined);
  // A request that fails is worded at once.
  await loadFirstLanguage();
  const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_BLANK_MS));
  await Promise.race([Promise.all([findShop(), font]), patience]);
}
