// Each language's messages are a file of their own, so the start waits for one only.

import { FluentResource, type FluentBundle } from '@fluent/bundle';
import { bundleOf } from './bundle';
import { LOCALES, type Language } from './languages';

const SOURCES: Record<Language, () => Promise<{ default: string[] }>> = {
  en: () => import('./sources/en'),
  'pt-BR': () => import('./sources/pt-BR'),
  es: () => import('./sources/es'),
};

const loaded: Partial<Record<Language, { bundle: FluentBundle; unread: string[] }>> = {};

export async function loadBundle(code: Language) {
  const { default: sources } = await SOURCES[code]();
  loaded[code] ??= { bundle: bundleOf(LOCALES[code], []), unread: [...sources] };
}

/** A screen's file is parsed when the first of its messages is wanted. */
export function bundleWith(code: Language, id: string): FluentBundle | undefined {
  const { bundle, unread = [] } = loaded[code] ?? {};
  if (bundle && !bundle.hasMessage(id)) {
    const at = unread.findIndex((source) => source.startsWith(`${id} =`) || source.includes(`\n${id} =`));
    for (const source of at < 0 ? [] : unread.splice(at, 1)) bundle.addResource(new FluentResource(source));
  }
  return bundle;
}

/** So that the language can be changed while the server is away. */
export const fetchAllLanguages = () => Promise.all(Object.values(SOURCES).map((fetch) => fetch()));
