import type { en } from '../en';
import { counter } from './counter';
import { day } from './day';
import { records } from './records';
import { settings } from './settings';
import { shell } from './shell';

export const ptBR: typeof en = { locale: 'pt-BR', ...shell, ...counter, ...day, ...records, ...settings };
