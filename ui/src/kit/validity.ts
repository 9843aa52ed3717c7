import { t } from '../i18n';

/**
 * Puts the focus on the first field that will not do, and returns what to say about it: the browser's own words would
 * be in the browser's language. That is empty for a number field, which speaks for itself.
 */
export function objectionTo(form: HTMLFormElement): string | undefined {
  if (form.checkValidity()) return undefined;
  const field = form.querySelector<HTMLInputElement>(':is(input, select, textarea):invalid');
  field?.closest('details')?.setAttribute('open', '');
  field?.focus();
  if (!field || field.validity.customError) return '';
  const name =
    field.type === 'radio'
      ? field.closest('fieldset')?.querySelector('legend')
      : field.closest('.field')?.firstElementChild;
  return t(field.validity.valueMissing ? 'common-fill-in' : 'common-check', { field: name?.textContent.trim() ?? '' });
}
