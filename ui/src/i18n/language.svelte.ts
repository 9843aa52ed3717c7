import { loadBundle } from './bundles';
import { languageOf, LOCALES, type Language } from './languages';

const KEY = 'sello-language';

const first = languageOf(localStorage.getItem(KEY)) ?? languageOf(navigator.language) ?? 'en';
let current = $state(first);
document.documentElement.lang = first;

export const language = {
  get current(): Language {
    return current;
  },
  get locale(): string {
    return LOCALES[current];
  },
};

/** No screen can be shown before this. */
export const loadFirstLanguage = () => loadBundle(first);

export async function setLanguage(chosen: Language) {
  await loadBundle(chosen);
  current = chosen;
  document.documentElement.lang = chosen;
  localStorage.setItem(KEY, chosen);
}
