import { en } from './en';

/** Every sentence the UI shows. Another language is another object of this type. */
export type Messages = typeof en;

export const t: Messages = en;
