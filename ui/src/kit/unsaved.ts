import { getContext, setContext } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';

/** Saves one form, and says whether that worked. */
type Save = () => Promise<boolean>;

const KEY = Symbol('unsaved');

/** Gathers the forms below this component that were typed in and not saved. */
export const gatherUnsaved = () => setContext(KEY, new SvelteSet<Save>());
export const unsavedForms = () => getContext<Set<Save> | undefined>(KEY);

/** Puts the focus on a number in a list that could not be saved, and says whether there is one. */
export function showUnsavedCell(): boolean {
  const input = document.querySelector<HTMLInputElement>('[data-unsaved] input');
  input?.focus();
  input?.select();
  return input !== null;
}
