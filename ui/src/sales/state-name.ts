import { t, tIfKnown } from '../i18n';
import { shop } from '../shell/shop.svelte';

export const stateName = (state: string) =>
  state === 'accepted' && shop.status?.issues_at_once
    ? t('at-once-accepted')
    : (tIfKnown(`timeline-state-${state}`) ?? state);
