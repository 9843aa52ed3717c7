import { t } from '../i18n';
import { badScan } from '../input/sounds';
import { takeScan } from '../sell/entry';
import { go, route } from './route.svelte';
import { shop } from './shop.svelte';
import { say } from './toast.svelte';

/** Nothing on these is lost by leaving them. */
const LEFT_FOR_A_CUSTOMER = ['sales', 'customers', 'shift', 'queue', 'reports'];

/** A scan on a screen that has no use for one. */
export function takeStrayScan(code: string, isAdmitted: boolean) {
  if (isAdmitted && shop.status && !shop.status.setting_up && LEFT_FOR_A_CUSTOMER.includes(route.screen)) {
    go('sell');
    return takeScan(code);
  }
  badScan();
  say(t('common-stray-scan'), 'bad');
}
