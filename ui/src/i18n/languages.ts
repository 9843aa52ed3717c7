export type Language = 'en' | 'pt-BR' | 'es';

/** Each goes by its own name, so that people find theirs whatever the screen is in. */
export const LANGUAGES: readonly { code: Language; name: string }[] = [
  { code: 'en', name: 'English' },
  { code: 'pt-BR', name: 'Português (Brasil)' },
  { code: 'es', name: 'Español' },
];

/** Whose way of writing numbers and dates each language follows. */
export const LOCALES: Record<Language, string> = { en: 'en-GB', 'pt-BR': 'pt-BR', es: 'es-ES' };

/** The region is ignored: `es-MX` is better served by Spanish than by English. */
export function languageOf(tag: string | null): Language | undefined {
  const base = (full: string) => full.toLowerCase().split('-')[0];
  return LANGUAGES.find(({ code }) => base(code) === base(tag ?? ''))?.code;
}
