import { untrack } from 'svelte';
import { language } from '../i18n';
import { shop } from '../shell/shop.svelte';
import { refusal } from './client';

/** After a load, changes wait this many times as long as it took, so that a slow report cannot keep the backend busy. */
const REST_FACTOR = 3;

export interface Remote<T> {
  readonly value: T | undefined;
  readonly error: string | undefined;
  reload(): Promise<void>;
}

const onAnyChange = () => shop.version;
export const onBasketChangeToo = () => `${shop.version} ${shop.basketId}`;
export const onCatalogueChange = () => shop.catalogueVersion;
/** For what does not change, or is costly to ask. */
export const once = () => undefined;

/** Loads again whenever something that `load` reads, or `follow` returns, changes. */
export function remote<T>(load: () => Promise<T>, follow: () => unknown = onAnyChange): Remote<T> {
  let value = $state.raw<T>();
  let error = $state<string>();
  let asked = 0;
  let shown = 0;
  let followed = untrack(follow);
  let isResting = $state(false);

  async function reload() {
    const turn = ++asked;
    const show = (update: () => void) => {
      if (turn < shown) return;
      shown = turn;
      update();
    };
    await load().then(
      (loaded) => show(() => ([value, error] = [loaded, undefined])),
      (thrown) => show(() => (error = refusal(thrown).message)),
    );
  }

  async function catchUp() {
    isResting = true;
    const started = performance.now();
    await reload();
    setTimeout(() => (isResting = false), (performance.now() - started) * REST_FACTOR);
  }

  $effect(() => {
    // Answers hold sentences, which another language makes stale.
    void language.current;
    void reload();
  });

  $effect(() => {
    if (follow() === followed || isResting) return;
    followed = follow();
    void untrack(catchUp);
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
    reload,
  };
}
