import type { reports as english } from '../en/reports';

export const reports: typeof english = {};
