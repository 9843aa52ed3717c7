import { language } from '../i18n';

/** Such as “tea, milk and sugar”. */
export const listed = (words: string[]) => new Intl.ListFormat(language.locale).format(words);
