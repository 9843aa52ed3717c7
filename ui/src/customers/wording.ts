import type { Schemas } from '../api/client';
import { t } from '../i18n';
import { money } from '../i18n/format';

/** For a sentence that says in words which way the money goes. */
export const unsigned = (amount: string) => money(amount.replace('-', ''));

export const nameOf = ({ name, erased }: Schemas['ListedCustomer']) => (erased ? t('customers-erased') : name);

export function standingOf(balance: string) {
  if (Number(balance) === 0) return { tone: 'plain', words: t('customers-settled') };
  return Number(balance) > 0
    ? { tone: 'warn', words: t('customers-owes', { amount: money(balance) }) }
    : { tone: 'good', words: t('customers-has-credit', { amount: unsigned(balance) }) };
}

/** A gift card's code in fours, to be read out or copied. */
export const spaced = (code: string) => code.replace(/\d{4}(?=\d)/g, '$& ');

/** A gift card's code as a sale shows it. */
export const masked = (code: string) => `*${code.slice(-4)}`;
