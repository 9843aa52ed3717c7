import { bundleOf, render, type Variables } from '../../ui/src/i18n/bundle';
import { LOCALES, type Language } from '../../ui/src/i18n/languages';
import { sourcesOf } from '../../ui/tools/messages.js';

/** Says a message as the screens do in that language. */
export function wordsIn(language: Language) {
  const bundle = bundleOf(LOCALES[language], sourcesOf(language));
  return (id: string, variables?: Variables): string => {
    const text = render(bundle, id, variables);
    if (text === undefined) throw new Error(`${language} has no message ${id}.`);
    return text;
  };
}
