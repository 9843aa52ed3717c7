// Every sentence that the screens show, from locales/LANGUAGE/screens.

import type { MessageVariables, PlainMessageId } from '../../generated/messages';
import { render, type Variables } from './bundle';
import { bundleWith } from './bundles';
import { language } from './language.svelte';

function inCurrentLanguage(id: string, variables?: Variables): string | undefined {
  const bundle = bundleWith(language.current, id);
  return bundle && render(bundle, id, variables);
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
  return inCurrentLanguage(id, variables) ?? id;
}

/** For an id that ends in a code which the API types as any text. */
export function tIfKnown(id: string): string | undefined {
  return inCurrentLanguage(id);
}
