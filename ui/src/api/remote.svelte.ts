import { language } from '../i18n';
import { refusal } from './client';

export interface Remote<T> {
  readonly value: T | undefined;
  readonly error: string | undefined;
  reload(): void;
}

/** Loads again whenever something that `load` reads, or `follow` returns, changes. */
export function remote<T>(load: () => Promise<T>, follow?: () => unknown): Remote<T> {
  let value = $state.raw<T>();
  let error = $state<string>();
  let asked = 0;
  let shown = 0;

  function reload() {
    const turn = ++asked;
    const show = (update: () => void) => {
      if (turn < shown) return;
      shown = turn;
      update();
    };
    load().then(
      (loaded) => show(() => ([value, error] = [loaded, undefined])),
      (thrown) => show(() => (error = refusal(thrown).message)),
    );
  }

  $effect(() => {
    // Answers hold sentences, which another language makes stale.
    void language.current;
    follow?.();
    reload();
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
