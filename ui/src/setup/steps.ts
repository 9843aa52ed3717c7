import type { Schemas } from '../api/client';

const STEPS = ['language', 'shop', 'regime', 'policy', 'manager', 'backups', 'printer', 'products'] as const;
export type Step = (typeof STEPS)[number];

/** The practice authority has no forms, and issues its own credentials. */
export const stepsFor = (regime?: string): Step[] => STEPS.filter((step) => step !== 'regime' || regime !== 'demo');

/** The backend takes the policy only at the end, so until then it is kept here, across reloads. */
export interface Progress {
  step?: Step;
  policy?: Schemas['FirstPolicy'];
}

const keyOf = (accountId: string) => `sello-setup-${accountId}`;

export const savedProgress = (accountId: string): Progress =>
  JSON.parse(localStorage.getItem(keyOf(accountId)) ?? '{}');
export const saveProgress = (accountId: string, progress: Progress) =>
  localStorage.setItem(keyOf(accountId), JSON.stringify(progress));
export const forgetProgress = (accountId: string) => localStorage.removeItem(keyOf(accountId));
