import { expect, test } from '@playwright/test';
import { en } from '../../ui/src/i18n/en';
import { es } from '../../ui/src/i18n/es';
import { languageOf } from '../../ui/src/i18n/languages';
import { toLocal } from '../../ui/src/i18n/numbers';
import { ptBR } from '../../ui/src/i18n/pt-BR';

/** Names of keys and of code pages. */
const NAMES = /^shortcuts\.list\.\d+\.0$|^printer\.choices\.code_page\./;
const SAME_IN_ALL = [
  'Total',
  'Webhooks',
  'PDF',
  'A4',
  'NCM',
  'CEST',
  'USB',
  'RTS/CTS',
  'XON/XOFF',
  ' / kg',
  '2 kg × 2',
  'Z 2, 2',
];

/** Each message by its path. One that takes values is given a 2 for each. */
function flatten(node: unknown, path: string[] = []): [string, string][] {
  if (typeof node === 'function') return flatten(node(2, 2, 2), path);
  if (typeof node === 'string') return [[path.join('.'), node]];
  return Object.entries(node as object).flatMap(([key, child]) => flatten(child, [...path, key]));
}

const english = new Map(flatten(en));

for (const [catalogue, alsoSame] of [
  [ptBR, ['OK', 'Enter']],
  [es, ['Provisional']],
] as const) {
  const messages = flatten(catalogue);

  test(`${catalogue.locale} has every English message and no other`, () => {
    expect(messages.map(([path]) => path).sort()).toEqual([...english.keys()].sort());
  });

  test(`${catalogue.locale} leaves nothing empty or in English`, () => {
    const same = [...SAME_IN_ALL, ...alsoSame];
    const untranslated = messages.filter(
      ([path, text]) => !text.trim() || (text === english.get(path) && !same.includes(text) && !NAMES.test(path)),
    );
    expect(untranslated).toEqual([]);
  });

  test(`${catalogue.locale} shows a decimal comma`, () => {
    expect(toLocal('1250.500', catalogue.locale)).toBe('1250,500');
  });
}

test('English numbers are shown as they are', () => {
  expect(toLocal('1250.500', en.locale)).toBe('1250.500');
});

test('a browser’s language is matched whatever its region', () => {
  expect(['pt', 'es-MX', 'en-US', 'de', null].map(languageOf)).toEqual(['pt-BR', 'es', 'en', undefined, undefined]);
});
