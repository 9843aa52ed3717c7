// Every sentence that the screens show, from locales/LANGUAGE/screens.

import type { FluentBundle } from '@fluent/bundle';
import type { MessageVariables, PlainMessageId } from '../../generated/messages';
import { bundleOf, render, type Variables } from './bundle';
import { language } from './language.svelte';
import type { Language } from './languages';

const FILES = import.meta.glob<string>('../../../locales/*/screens/*.ftl', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const bundles: Partial<Record<Language, FluentBundle>> = {};

function sourcesOf(code: Language): string[] {
  return Object.entries(FILES)
    .filter(([path]) => path.includes(`/locales/${code}/`))
    .map(([, source]) => source);
}

function currentBundle(): FluentBundle {
  return (bundles[language.current] ??= bundleOf(language.locale, sourcesOf(language.current)));
}

/** An id that may be one of several needs the variables of them all. */
type VariablesOf<Id extends keyof MessageVariables> = {
  [Each in Id]: (variables: MessageVariables[Each]) => void;
}[Id] extends (variables: infer All) => void
  ? All
  : never;

/** It follows the language, so a message belongs in markup or `$derived`, not in a plain constant. */
export function t(id: PlainMessageId): string;
export function t<Id extends keyof MessageVariables>(id: Id, variables: VariablesOf<Id>): string;
export function t(id: string, variables?: Variables): string {
  return render(currentBundle(), id, variables) ?? id;
}

/** For an id that ends in a code which the API types as any text. */
export function tIfKnown(id: string): string | undefined {
  return render(currentBundle(), id);
}
