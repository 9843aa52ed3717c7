import { counter } from './counter';
import { records } from './records';
import { settings } from './settings';
import { shell } from './shell';

export const en = { locale: 'en-GB', ...shell, ...counter, ...records, ...settings };
