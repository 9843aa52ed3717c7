import { decimal, typedNumber } from '../i18n/format';

/** The text of a number field, whose value is kept in the form that the backend reads. */
export function numberText(read: () => string, write: (value: string) => void) {
  let typed = $state('');
  return {
    // What someone typed is left as they typed it, until the value is changed from outside.
    get text() {
      return typedNumber(typed) === read() ? typed : decimal(read());
    },
    set text(text: string) {
      typed = text;
      write(typedNumber(text));
    },
  };
}
