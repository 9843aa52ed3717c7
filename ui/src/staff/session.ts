import { api, ask } from '../api/client';
import { shop } from '../shell/shop.svelte';
import { attempt } from '../shell/toast.svelte';

const ACTIVITY_GAP_MS = 10_000;
let lastReported = 0;

export function signedIn() {
  const presence = shop.status?.presence;
  return presence?.state === 'signed_in' ? presence.member : undefined;
}

export const mayManage = () => signedIn()?.role !== 'cashier';

export const lock = () => signedIn() && attempt(() => ask(api.DELETE('/v1/till-session')).then(() => shop.refresh()));

export async function signIn(pin: string) {
  await ask(api.POST('/v1/till-session', { body: { pin } }));
  await shop.refresh();
}

/** Reading a screen sends no request, so the backend is told that someone is still there. */
export function reportActivity() {
  if (!signedIn() || performance.now() - lastReported < ACTIVITY_GAP_MS) return;
  lastReported = performance.now();
  ask(api.PUT('/v1/till-session')).catch(() => shop.refresh());
}
