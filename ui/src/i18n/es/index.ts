import type { en } from '../en';
import { counter } from './counter';
import { day } from './day';
import { records } from './records';
import { settings } from './settings';
import { shell } from './shell';

export const es: typeof en = { locale: 'es-ES', ...shell, ...counter, ...day, ...records, ...settings };
