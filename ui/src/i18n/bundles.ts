// Each language's messages are a file of their own, so the start waits for one only.

import type { FluentBundle } from '@fluent/bundle';
import { bundleOf } from './bundle';
import { LOCALES, type Language } from './languages';

const SOURCES: Record<Language, () => Promise<{ default: string[] }>> = {
  en: () => import('./sources/en'),
  'pt-BR': () => import('./sources/pt-BR'),
  es: () => import('./sources/es'),
};

export const bundles: Partial<Record<Language, FluentBundle>> = {};

export async function loadBundle(code: Language) {
  bundles[code] ??= bundleOf(LOCALES[code], (await SOURCES[code]()).default);
}

/** So that the language can be changed while the server is away. */
export const fetchAllLanguages = () => Promise.all(Object.values(SOURCES).map((fetch) => fetch()));
