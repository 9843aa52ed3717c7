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

export function setLanguage(chosen: Language) {
  current = chosen;
  document.documentElement.lang = chosen;
  localStorage.setItem(KEY, chosen);
}
