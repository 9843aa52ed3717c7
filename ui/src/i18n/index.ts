import { en } from './en';
import { es } from './es';
import { language } from './language.svelte';
import type { Language } from './languages';
import { ptBR } from './pt-BR';

export { language, setLanguage } from './language.svelte';
export { LANGUAGES, type Language } from './languages';
export { wordsFor } from './words';

/** Every sentence the UI shows. Another language is another object of this type. */
export type Messages = typeof en;

const catalogues: Record<Language, Messages> = { en, 'pt-BR': ptBR, es };

/** Reading from it is reactive, so a message belongs in markup or `$derived`, not in a plain constant. */
export const t: Messages = new Proxy(en, {
  get: (_, section: keyof Messages) => catalogues[language.current][section],
});
