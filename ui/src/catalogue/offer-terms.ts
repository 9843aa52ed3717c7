// An offer as its form holds it, as it is sent, and in plain words.

import type { Schemas } from '../api/client';
import { everyOf } from '../api/enums';
import { language, t } from '../i18n';
import { calendarDay, money, percent } from '../i18n/format';
import { listed } from '../kit/listed';
import { asRequest, targetsInWords, targetsOf } from './targets';

type Offer = Schemas['Offer'];
type Weekday = Offer['weekdays'][number];

export const KINDS = everyOf<Offer['kind']>()(['multi_buy', 'bundle', 'percent', 'price']);
export const WEEKDAYS = everyOf<Weekday>()(['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun']);

export const termsOf = (offer?: Offer) => ({
  name: offer?.name ?? '',
  kind: offer?.kind ?? 'multi_buy',
  buy: offer?.buy ?? 3,
  pay: offer?.pay ?? 2,
  quantity: offer?.quantity ?? 3,
  price: offer?.price ?? '',
  percent: offer?.percent ?? '',
  first_day: offer?.first_day ?? null,
  last_day: offer?.last_day ?? null,
  weekdays: offer?.weekdays.length ? offer.weekdays : [...WEEKDAYS],
  from_time: offer?.from_time ?? null,
  to_time: offer?.to_time ?? null,
  ...targetsOf(offer),
});
export type Terms = ReturnType<typeof termsOf>;

/** Empty for every day. */
const someDays = ({ weekdays }: Terms) =>
  weekdays.length < WEEKDAYS.length ? WEEKDAYS.filter((day) => weekdays.includes(day)) : [];

export function requestOf(terms: Terms): Schemas['NewOffer'] {
  const { name, kind, buy, pay, quantity, price, percent, first_day, last_day, from_time, to_time } = terms;
  const deal = { multi_buy: { buy, pay }, bundle: { quantity, price }, percent: { percent }, price: { price } }[kind];
  return {
    name,
    kind,
    ...deal,
    ...asRequest(terms),
    first_day,
    last_day,
    weekdays: someDays(terms),
    from_time,
    to_time,
  };
}

const inUtc = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(language.locale, { ...options, timeZone: 'UTC' });

/** 2024 began on a Monday. */
export const weekdayName = (day: Weekday, weekday: 'short' | 'long') =>
  inUtc({ weekday }).format(Date.UTC(2024, 0, 1 + WEEKDAYS.indexOf(day)));

function dealInWords({ kind, buy, pay, quantity, price, percent: off }: Terms, goods: string) {
  if (kind === 'multi_buy') return buy && pay ? t('offers-deal-multi_buy', { buy, pay, goods }) : '';
  if (kind === 'percent') return off && t('offers-deal-percent', { percent: percent(off), goods });
  if (kind === 'price') return price && t('offers-deal-price', { price: money(price), goods });
  return price && quantity ? t('offers-deal-bundle', { quantity, price: money(price), goods }) : '';
}

function datesInWords({ first_day, last_day }: Terms) {
  const [first, last] = [first_day && calendarDay(first_day), last_day && calendarDay(last_day)];
  if (first && last) return first === last ? t('offers-on-day', { first }) : t('offers-between-days', { first, last });
  return first ? t('offers-from-day', { first }) : last && t('offers-until-day', { last });
}

function weekdaysInWords(terms: Terms) {
  const named = (days: Weekday[]) => listed(days.map((day) => weekdayName(day, 'long')));
  const on = someDays(terms);
  const off = WEEKDAYS.filter((day) => !on.includes(day));
  if (on.length === 0) return '';
  return off.length <= 2
    ? t('offers-off-weekdays', { days: named(off) })
    : t('offers-on-weekdays', { days: named(on) });
}

function hoursInWords({ from_time: from, to_time: to }: Terms) {
  if (!from || !to) return '';
  return to < from && to !== '00:00' ? t('offers-overnight', { from, to }) : t('offers-between-hours', { from, to });
}

/** One sentence. Empty until there is a deal, and something for it to apply to. */
export function offerInWords(terms: Terms): string {
  const goods = targetsInWords(terms);
  const deal = goods && dealInWords(terms, goods);
  const parts = [deal, weekdaysInWords(terms), hoursInWords(terms), datesInWords(terms)];
  return deal && `${parts.filter(Boolean).join(', ')}.`;
}
