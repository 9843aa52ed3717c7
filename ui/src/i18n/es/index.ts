import type { en } from '../en';
import { counter } from './counter';
import { day } from './day';
import { records } from './records';
import { settings } from './settings';
import { catalogue } from './catalogue';
import { reports } from './reports';
import { setup } from './setup';
import { regime } from './regime';
import { shell } from './shell';

export const es: typeof en = {
  locale: 'es-ES',
  ...shell,
  ...counter,
  ...day,
  ...records,
  ...regime,
  ...setup,
  ...reports,
  ...catalogue,
  ...settings,
};
