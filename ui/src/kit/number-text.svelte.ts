import { decimal, typedMoney, typedNumber } from '../i18n/format';

/** The text of a number field, whose value is kept in the form that the backend reads. */
export function numberText(read: () => string, write: (value: string) => void, isMoney: () => boolean) {
  let typed = $state('');
  const sent = (text: string) => (isMoney() ? typedMoney(text) : typedNumber(text));
  return {
    // What someone typed is left as they typed it, until the value is changed from outside.
    get text() {
      return sent(typed) === read() ? typed : decimal(read());
    },
    set text(text: string) {
      typed = text;
      write(sent(text));
    },
  };
}
