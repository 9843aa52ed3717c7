export { language, loadFirstLanguage, setLanguage } from './language.svelte';
export { LANGUAGES, type Language } from './languages';
export { t, tIfKnown } from './translate';
