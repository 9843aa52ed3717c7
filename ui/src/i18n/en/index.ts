import { counter } from './counter';
import { day } from './day';
import { records } from './records';
import { settings } from './settings';
import { shell } from './shell';

export const en = { locale: 'en-GB', ...shell, ...counter, ...day, ...records, ...settings };
