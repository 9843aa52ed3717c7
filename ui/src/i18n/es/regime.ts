import type { regime as english } from '../en/regime';

export const regime: typeof english = {};
