import { t, wordsFor } from '../i18n';
import { shop } from '../shell/shop.svelte';

export const stateName = (state: string) =>
  state === 'accepted' && shop.status?.issues_at_once
    ? t.atOnce.accepted
    : (wordsFor(t.timeline.states, state) ?? state);
