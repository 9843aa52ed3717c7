import type { Schemas } from '../api/client';
import { host } from '../api/host';

/** Only the app can start a computer afresh. */
const AFRESH = host.isDesktop ? 'settings/computer' : 'settings/computers';

const PLACES: Partial<Record<string, string>> = {
  repairs_wanted: 'queue',
  out_of_attempts: 'queue',
  charges_unsettled: 'queue',
  bank_certificate: 'settings/payments',
  disk_filling: 'settings/backups',
  backup_failed: 'settings/backups',
  backup_on_data_drive: 'settings/backups',
  ledger_behind: 'settings/backups',
  invoices_unreachable: 'queue',
  invoice_series_in_use: 'settings/tills',
  series_in_use: 'settings/tills',
  address_missing: 'settings/shop',
  keychain_locked: 'settings/credentials',
  access_suspended: 'settings/credentials',
  computers_unheard: 'settings/computers',
  computers_clash: 'settings/computers',
  computer_retired: AFRESH,
  computer_forked: AFRESH,
  computer_key_lost: AFRESH,
};

/** Selling goes on through these, so only words that stay on screen in full get them seen to. */
const PRESSING = [
  'declaration_outdated',
  'series_in_use',
  'not_enabled',
  'access_suspended',
  'predecessor_unretired',
  'ledger_behind',
  'charges_unsettled',
  'computer_retired',
  'computer_forked',
  'computer_key_lost',
];

export const isPressing = ({ code }: Schemas['Notice']) => PRESSING.includes(code);

/** The link to where it is put right. */
export const placeOf = ({ code }: Schemas['Notice']) =>
  `#/${PLACES[code] ?? (code.startsWith('certificate_') ? 'settings/credentials' : 'settings/regime')}`;
