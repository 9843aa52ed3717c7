import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { scanInLayout } from './hands';
import { button, COFFEE, LOAF, open, scan, sellCoffee, startPayment, test, total } from './support';

test('a whole sale needs no mouse', async ({ till, shop }) => {
  await till.keyboard.type(`${COFFEE}\n${LOAF}\n3*10003\npao de\n`);
  await expect(total(till)).toHaveText('€14.10');
  await till.keyboard.type('+');
  await expect(total(till)).toHaveText('€17.20');
  await till.keyboard.press('ArrowUp');
  await till.keyboard.press('Delete');
  await expect(total(till)).toHaveText('€13.75');
  await till.keyboard.type('manchego\n');
  await expect(till.getByLabel('Weight in kg')).toBeFocused();
  await till.keyboard.type('0,347\n');
  await expect(total(till)).toHaveText('€20.31');

  await startPayment(till);
  await till.keyboard.type('50');
  await expect(till.getByRole('dialog')).toContainText('€29.69');
  await till.keyboard.type('\n\n');
  await expect(till.getByLabel('Outcome')).toContainText('Change due €29.69');
  const stamps = (await shop.api('GET', '/v1/demo-authority/documents')).data;
  expect(stamps).toHaveLength(1);
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText(stamps[0].stamp);

  await scan(till, LOAF);
  await expect(total(till)).toHaveText('€3.20');
  await expect(till.getByRole('link', { name: /Last sale T1-000001/ })).toContainText('€29.69');
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });

  test('a whole sale needs no keyboard', async ({ till }) => {
    for (const name of ['Dairy & eggs', /Whole milk/, 'One more', /^Manchego/]) await button(till, name).first().tap();
    for (const key of '0.5') await till.getByRole('button', { name: key, exact: true }).tap();
    await button(till, 'OK').tap();
    await expect(total(till)).toHaveText('€11.75');
    for (const name of [/^Pay/, '€20.00']) await button(till, name).tap();
    await expect(till.getByLabel('Outcome')).toContainText('Change due €8.25');

    const [saved] = await Promise.all([till.waitForEvent('download'), button(till, 'PDF').tap()]);
    expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'latin1').slice(0, 5)]).toEqual([
      'T1-000001.pdf',
      '%PDF-',
    ]);
    for (const name of [/Next sale/, /Baguette/, /^Pay/, /^Card/]) await button(till, name).first().tap();
    await expect(till.getByLabel('Outcome')).toContainText('Paid €1.10');
  });
});

test('mistakes get a clear message and change nothing', async ({ till, shop }) => {
  const alert = till.getByRole('alert');
  await till.keyboard.press('F9');
  await expect(alert).toHaveText(/The basket is empty/);
  await scan(till, COFFEE);
  await scan(till, '4006381333931');
  await expect(alert).toHaveText(/No product has the barcode 4006381333931/);

  await till.keyboard.press('F4');
  for (const [typed, message] of [
    ['-2', /Enter from 1 to 99,999/],
    ['5000000', /Enter from 1 to 99,999/],
    ['1.5', /whole number/],
    ['two', /^“two” is not a number/],
  ] as const) {
    await till.getByLabel('Quantity', { exact: true }).fill(typed);
    await till.keyboard.press('Enter');
    await expect(till.getByRole('dialog').getByRole('alert')).toHaveText(message);
  }
  await till.keyboard.press('Escape');

  await startPayment(till);
  await till.keyboard.type('4\n');
  await expect(alert).toHaveText('The payment is 0.35 EUR short.');
  await till.reload();
  await expect(total(till)).toHaveText('€4.35');
  expect((await shop.api('GET', '/v1/transactions')).total).toBe(0);
});

test('a scan is an item wherever the focus is and on any keyboard layout', async ({ till, shop }) => {
  await button(till, /^Pay/).focus();
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€4.35');
  await expect(till.getByRole('dialog')).toBeHidden();
  await scanInLayout(till, LOAF, 'à&é"\'(-è_ç');
  await expect(total(till)).toHaveText('€7.55');

  await startPayment(till);
  await scan(till, LOAF);
  await expect(total(till)).toHaveText('€10.75');
  await open(till, 'Queue');
  await expect(till.getByText('Nothing is waiting')).toBeVisible();
  await scan(till, LOAF);
  await expect(total(till)).toHaveText('€13.95');

  await button(till, /^Manchego/).click();
  await expect(till.getByLabel('Weight in kg')).toBeFocused();
  await scan(till, LOAF);
  await expect(till.getByLabel('Weight in kg')).toHaveValue('');
  await till.keyboard.press('Escape');
  await open(till, 'Shift');
  await button(till, 'Open the shift').click();
  await scan(till, '96385074');
  await till.getByLabel('Cash in the drawer').fill('50');
  await till.keyboard.press('Enter');
  await expect(till.getByText(/with a float of €50.00/)).toBeVisible();
  expect((await shop.api('GET', '/v1/transactions')).total).toBe(0);
});

/** Cut off, so that the cashier always acts before the till has found out by itself. */
const FINDING_OUT = '**/v1/paid-baskets/*';

test('a payment whose answer is lost is taken once', async ({ till, shop }) => {
  await till.route('**/v1/basket/pay', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await till.route(FINDING_OUT, (route) => route.abort());
  await sellCoffee(till);
  await expect(till.getByRole('alert')).toHaveText(/A payment got no answer/);
  await till.keyboard.press('Enter');
  await expect(till.getByLabel('Outcome')).toContainText('T1-000001');
  expect((await shop.api('GET', '/v1/transactions')).total).toBe(1);
});

test('a payment that never arrived is not repeated in place of another', async ({ till, shop }) => {
  await till.route('**/v1/basket/pay', (route) => route.abort(), { times: 1 });
  await till.route(FINDING_OUT, (route) => route.abort());
  await sellCoffee(till);
  await expect(till.getByRole('alert')).toHaveText(/A payment got no answer/);
  await till.getByLabel('Amount received').clear();
  await till.keyboard.press('F8');
  await expect(till.getByLabel('Outcome')).toBeVisible();
  expect((await shop.api('GET', '/v1/transactions')).data).toMatchObject([{ payments: [{ method: 'card' }] }]);
});

test('a part payment outlasts a reload', async ({ till, shop }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await till.keyboard.press('F7');
  await till.keyboard.type('2');
  await till.keyboard.press('F7');
  await expect(till.getByRole('dialog')).toContainText('Left of €4.35 €2.35');
  await till.reload();
  await expect(till.getByLabel('Basket')).toContainText('Already taken: Cash€2.00');
  await startPayment(till);
  await till.getByLabel(/Card reference/).fill('SLIP-7');
  await till.keyboard.press('Enter');
  await expect(till.getByLabel('Outcome')).toBeVisible();
  expect((await shop.api('GET', '/v1/transactions')).data[0].payments).toEqual([
    { method: 'cash', kind: null, amount: '2.00', reference: null },
    { method: 'card', kind: null, amount: '2.35', reference: 'SLIP-7' },
  ]);
});

test('a sign-in link works once, and a browser without one sees nothing', async ({ till, shop, browser }) => {
  expect(till.url()).not.toContain('token');
  const stranger = await browser.newPage();
  await stranger.goto(shop.signInLink);
  await expect(stranger.getByText(/already used/)).toBeVisible();
  await expect(stranger.getByRole('heading', { name: 'Sign in' })).toBeVisible();
});

test('a scan is one request, and another screen’s scan still shows', async ({ till, shop }) => {
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€4.35');
  const asked: string[] = [];
  await till.waitForTimeout(1_000);
  till.on('request', (request) => asked.push(`${request.method()} ${new URL(request.url()).pathname}`));

  await scan(till, LOAF);
  await expect(total(till)).toHaveText('€7.55');
  await expect.poll(() => asked).toContain('GET /v1/status');
  expect(asked.filter((request) => /^\w+ \/v1\/(?!status)/.test(request))).toEqual(['POST /v1/basket/lines']);

  await shop.api('POST', '/v1/basket/lines', { barcode: LOAF });
  await expect(total(till)).toHaveText('€10.75');
});
