import { api, ask, byId } from '../api/client';

const MOST_KEPT = 400;

const kept = new Map<string, Promise<Blob | undefined>>();

/** Asks once for each version, and again after a failure. */
export function pictureOf(id: string, version: string): Promise<Blob | undefined> {
  const key = `${id} ${version}`;
  const picture =
    kept.get(key) ??
    ask(api.GET('/v1/products/{id}/picture', byId(id))).then(
      ({ jpeg }) => new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))], { type: 'image/jpeg' }),
      () => void kept.delete(key),
    );
  kept.delete(key);
  kept.set(key, picture);
  const [oldest] = kept.keys();
  if (oldest && kept.size > MOST_KEPT) kept.delete(oldest);
  return picture;
}
