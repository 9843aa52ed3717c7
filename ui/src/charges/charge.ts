import { api, ask, byId, type Schemas } from '../api/client';
import { t } from '../i18n';
import { tenderName } from '../sell/tenders';

export type Charge = Schemas['Charge'];

export const loadCharge = (id: string) => ask(api.GET('/v1/charges/{id}', byId(id)));
export const giveBack = (id: string) => ask(api.POST('/v1/charges/{id}/reverse', byId(id)));

/** Its basket waits for it. */
export const isAwaited = ({ held_by, counts_as_paid }: Charge) => held_by === 'basket' && !counts_as_paid;

export const hasRefusedPayback = ({ paybacks }: Charge) => paybacks.some(({ state }) => state === 'refused');

export const cannotPayBack = (charge: Charge) =>
  hasRefusedPayback(charge) || ['waiting', 'unknown', 'declined'].includes(charge.state);

/** Such as “Credit card · 3 instalments · •••• 4242”. */
export function meansOf(charge: Charge): string {
  const { instalments: count, last_digits } = charge;
  const parts = [
    tenderName(charge),
    count > 1 && t('charge-instalments', { count }),
    last_digits && `•••• ${last_digits}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function toneOf({ state, concern, is_unsettled }: Charge) {
  if (concern || state === 'unknown') return is_unsettled ? 'bad' : 'plain';
  if (is_unsettled) return 'warn';
  return state === 'approved' ? 'good' : 'plain';
}
