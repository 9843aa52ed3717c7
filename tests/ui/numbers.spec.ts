// Numbers as people type them.

import { expect } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { readNumber } from '../../ui/src/i18n/numbers';
import { button, COFFEE, open, scan, startPayment, test, total, visit } from './support';
import { wordsIn } from './words';

const es = wordsIn('es');

const MONEY = { decimals: 2, least: 0, most: 1e9, units: { '€': 1, r$: 1 } };
const WEIGHT = { decimals: 3, least: 0, most: 1e9, units: { kg: 1, g: 0.001 } };
const UNITS = { decimals: 0, least: -1e9, most: 1e9 };

test('a number is read as its language writes it, and one that has two readings is asked about', () => {
  for (const [typed, scale, locale, right] of [
    ['1.300', MONEY, 'es-ES', '1300'],
    ['1.300,5', MONEY, 'pt-BR', '1300.5'],
    ['R$ 1 300,50', MONEY, 'pt-BR', '1300.5'],
    ['1,300.50', MONEY, 'es-ES', '1300.5'],
    ['1,5', MONEY, 'en-GB', '1.5'],
    ['1.5 €', MONEY, 'es-ES', '1.5'],
    [',5', MONEY, 'es-ES', '0.5'],
    ['1.200', UNITS, 'es-ES', '1200'],
    ['+2', UNITS, 'en-GB', '2'],
    ['−2', UNITS, 'en-GB', '-2'],
    ['0.350', WEIGHT, 'es-ES', '0.35'],
    ['1,200', WEIGHT, 'es-ES', '1.2'],
    ['350 g', WEIGHT, 'en-GB', '0.35'],
    ['1.200', WEIGHT, 'es-ES', 'ambiguous'],
    ['1,200', WEIGHT, 'en-GB', 'ambiguous'],
    ['1,5', UNITS, 'es-ES', 'decimals'],
    ['1.2.3', MONEY, 'en-GB', 'unreadable'],
    ['1e3', MONEY, 'en-GB', 'unreadable'],
    ['-1', MONEY, 'en-GB', 'range'],
  ] as const) {
    const reading = readNumber(typed, scale, locale);
    expect.soft(reading.fault ?? String(Number(reading.value)), `${typed} in ${locale}`).toBe(right);
  }
});

test('no screen has a number field of its own', () => {
  const own = /type="number"|inputmode="decimal"|pattern="[^"]*\\d/;
  const source = `${import.meta.dirname}/../../ui/src`;
  const screens = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.svelte'));
  expect(screens.filter((file) => own.test(readFileSync(`${source}/${file}`, 'utf8')))).toEqual([
    'kit/NumberField.svelte',
  ]);
});

test('in Spanish 1.300 is a price of thirteen hundred, and 1.200 a count of twelve hundred', async ({ till, shop }) => {
  const product = async (search: string) => (await shop.api('GET', `/v1/products?search=${search}`)).data[0];
  await shop.api('PATCH', '/v1/shop', { language: 'es' });
  await visit(till, 'catalogue');
  await button(till, /^Baguette/).click();
  await till.getByLabel(es('catalogue-edit-price')).fill('1.300');
  await till.keyboard.press('Enter');
  await button(till, /^Sí, 1.?300,00/).click();
  await expect.poll(() => product('baguette')).toMatchObject({ price: '1300.00' });

  for (const name of ['Baguette', 'Manchego']) {
    await till.getByPlaceholder(es('catalogue-find')).fill(name);
    await button(till, new RegExp(es('stock-title', { name }))).click();
    await button(till, es('stock-kind-count')).click();
    await expect(till.getByLabel(es('stock-quantity-count'))).toBeFocused();
    await till.keyboard.type('1.200');
    await till.keyboard.press('Enter');
    if (name === 'Manchego') await till.getByRole('button', { name: '1,2', exact: true }).click();
    await expect.poll(() => product(name)).toMatchObject({ stock: name === 'Manchego' ? '1.2' : '1200' });
    await till.keyboard.press('Escape');
  }
});

test('Policy takes times as people write them, and objects in its own words and units', async ({ till, shop }) => {
  await open(till, 'Settings');
  await till.getByLabel('Cashier waits (seconds)').fill('1,5');
  await till.getByLabel('Longest wait (hours)').fill('48 h');
  await button(till, 'Save policy').click();
  await expect(till.getByText('Saved.')).toBeVisible();
  expect(await shop.api('GET', '/v1/policy')).toMatchObject({ counter_wait_ms: 1_500, queue_max_age_s: 172_800 });
  for (const [typed, objection] of [
    ['soon', '“soon” is not a number.'],
    ['5000', /^Enter from [\d.]+ s to \d+ s\.$/],
  ] as const) {
    await till.getByLabel('Cashier waits (seconds)').fill(typed);
    await button(till, 'Save policy').click();
    await expect(till.getByRole('alert')).toHaveText(objection);
  }
  await till.getByLabel('Cashier waits (seconds)').fill('3');
  await till.getByLabel('First retry (seconds)').fill('2 min');
  await button(till, 'Save policy').click();
  await expect(till.getByRole('alert')).toContainText('later than the longest gap');
});

test('an absurd weight, quantity or amount has to be confirmed', async ({ till, shop }) => {
  await button(till, /^Manchego/).click();
  await expect(till.getByLabel('Weight in kg')).toBeFocused();
  await till.keyboard.type('350\n\n');
  await expect(till.getByRole('alert')).toHaveText('350 kg is far more than usual. Is it right?');
  await till.keyboard.type('g\n');
  await expect(total(till)).toHaveText('€6.62');

  await till.keyboard.type('500*');
  await scan(till, COFFEE);
  await expect(till.getByRole('dialog')).toContainText('500');
  await till.keyboard.press('Escape');
  await startPayment(till);
  await till.keyboard.type('10003\n');
  await expect(till.getByRole('alert')).toContainText('far more than usual');
  expect((await shop.api('GET', '/v1/transactions')).total).toBe(0);
  await button(till, 'Yes, €10,003.00').click();
  await expect(till.getByLabel('Outcome')).toContainText('Change due €9,996.38');
});

test('Pay shows the rounded amount that cash comes to', async ({ till, shop }) => {
  await shop.api('PATCH', '/v1/till-rules', { cash_rounding: '0.05' });
  await shop.api('POST', '/v1/basket/lines', { description: 'Thing', unit_price: '3.98', tax_percent: 10 });
  await expect(total(till)).toHaveText('€3.98');
  await startPayment(till);
  await expect(till.getByRole('dialog')).toContainText('In cash €4.00, rounded');
});

test('a rate typed as a fraction, or a price that lost its mark, has to be confirmed', async ({ till }) => {
  await open(till, 'Catalogue');
  await button(till, /^Baguette/).click();
  await till.getByLabel('Price with tax').fill('110');
  await till.getByLabel('Tax rate').fill('0,21');
  await till.keyboard.press('Enter');
  await expect(till.getByRole('alert')).toHaveText([
    /€110.00 is far more than usual/,
    /0.21.?% is far less than usual/,
  ]);
});

test('a plus adds to the stock as an adjustment, and is asked about in a count', async ({ till }) => {
  await open(till, 'Catalogue');
  await button(till, 'Stock of Baguette').click();
  await button(till, 'Adjustment').click();
  await till.keyboard.type('+2\n');
  await expect(till.getByRole('dialog').getByRole('status')).toContainText('62');
  await till.getByRole('button', { name: 'Count', exact: true }).click();
  await till.keyboard.type('+2\n');
  await expect(till.getByRole('alert')).toContainText('Is it 2 in all?');
});

test('a count, a cash out or an adjustment that is out of all proportion has to be confirmed', async ({
  till,
  shop,
}) => {
  await shop.api('POST', '/v1/shift', { float: '43.50' });
  for (const [screen, actions, label, typed] of [
    ['Shift', ['Close the shift'], 'Cash counted', '4350'],
    ['Shift', ['Cash out'], 'Amount', '900'],
    ['Catalogue', ['Stock of Baguette', 'Adjustment'], /^Change/, '-450'],
  ] as const) {
    await open(till, screen);
    for (const action of actions) await button(till, action).click();
    await till.getByLabel(label).fill(typed);
    await till.keyboard.press('Enter');
    await expect(till.getByText('is far more than usual')).toBeVisible();
    await till.keyboard.press('Escape');
  }
});
