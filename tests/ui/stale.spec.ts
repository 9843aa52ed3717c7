// Forms and lists that were opened before someone else's change.

import { expect } from '@playwright/test';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { button, COFFEE, drill, fillIn, open, scan, sellCoffee, startPayment, test, visit } from './support';

const SALE = { items: [{ sku: '10001' }], payments: [{ method: 'card', amount: '4.35' }] };

test('an open product form undoes no change that was made elsewhere', async ({ till, shop }) => {
  const stored = async () => (await shop.api('GET', '/v1/products?search=10001')).data[0];
  await open(till, 'Catalogue');
  await till.getByPlaceholder('Name, SKU or barcode').fill('ground');
  await button(till, /^Ground coffee/).click();
  await till.getByLabel('Name', { exact: true }).fill('Ground coffee 500 g');
  await shop.api('PATCH', `/v1/products/${(await stored()).id}`, { price: '5.00', add_barcodes: ['X1'] });
  await expect(till.getByLabel('Price with tax')).toHaveValue('5.00');
  await till.keyboard.press('Enter');
  await expect.poll(stored).toMatchObject({ name: 'Ground coffee 500 g', price: '5.00', barcodes: { 1: 'X1' } });
});

for (const [tab, field, path, elsewhere, right] of [
  [
    'policy',
    'Most sales in the queue',
    '/v1/policy',
    { on_offline: 'block' },
    { queue_limit: 77, on_offline: 'block' },
  ],
  ['rules', 'Lock after', '/v1/till-rules', { cash_rounding: '0.05' }, { idle_lock_s: 77, cash_rounding: '0.05' }],
  ['backups', 'Backups to keep', '/v1/backups', { every_hours: 6 }, { plan: { keep: 77, every_hours: 6 } }],
  ['shop', 'Shop name', '/v1/shop', { address: 'Elsewhere 1' }, { name: '77', address: 'Elsewhere 1' }],
  ['receipt', 'Above the items', '/v1/branding', { footer: 'Goodbye' }, { header: '77', footer: 'Goodbye' }],
] as const) {
  test(`nor does the ${tab} form, even if it never hears of it`, async ({ till, shop }) => {
    await visit(till, `settings/${tab}`);
    await till.getByLabel(field).fill('77');
    await till.route(`**${path}`, (route) => (route.request().method() === 'GET' ? route.abort() : route.continue()));
    await shop.api('PATCH', path, elsewhere);
    await button(till, /^Save/).first().click();
    await expect.poll(() => shop.api('GET', path)).toMatchObject(right);
  });
}

test('adding a namesake replaces nobody, and the list follows other tills', async ({ till, shop }) => {
  await shop.api('PUT', '/v1/staff', { name: 'José', role: 'manager', pin: '2468' });
  await till.getByLabel('Your PIN').pressSequentially('2468\n');
  await open(till, 'Settings');
  await visit(till, 'settings/staff');
  await till.getByLabel('Name').fill('Jose');
  await till.getByLabel(/^PIN/).pressSequentially('1357\n');
  await expect(till.getByRole('alert')).toContainText('José is on the staff already');
  await shop.api('POST', '/v1/staff', { name: 'Rita', role: 'cashier', pin: '1111' });
  await expect(till.getByText('Rita')).toBeVisible();
});

test('Correct opens with the previous correction', async ({ till, shop }) => {
  await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional' });
  await drill(till, 'Rejects');
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toBeVisible();
  await open(till, 'Queue');
  await button(till, 'Correct').click();
  await till.getByLabel('Line 1').fill('Café molido');
  await button(till, 'Resubmit').click();
  await expect(till.getByText('The authority rejected it again.')).toBeVisible();
  await till.keyboard.press('Escape');
  await button(till, 'Correct').click();
  await expect(till.getByLabel('Line 1')).toHaveValue('Café molido');
  await till.keyboard.press('Escape');

  await till.getByRole('link', { name: /T1-000001/ }).click();
  await expect(till.getByRole('listitem').filter({ hasText: 'Corrected by a manager' })).toContainText('Till 1');
});

test('the Queue turns back when its last page empties', async ({ till, shop }) => {
  await drill(till, 'Authority down', 'Authority offline');
  const sales = [];
  while ((await shop.api('GET', '/v1/transactions?queued=true')).total < 21)
    sales.push(await shop.api('POST', '/v1/transactions', SALE));
  await open(till, 'Queue');
  await till.getByRole('button', { name: 'Next', exact: true }).click();
  await expect(till.getByText('21–21 of 21')).toBeVisible();
  await shop.api('POST', `/v1/transactions/${sales[0].id}/cancel`, { reason: 'Mistake' });
  await expect(till.getByRole('link', { name: /T1-0000/ })).toHaveCount(20);
});

test('the backup warning comes and goes by itself', async ({ till, shop, data }) => {
  const folder = join(data, 'usb');
  mkdirSync(folder);
  await shop.api('PATCH', '/v1/backups', { folder });
  await expect.poll(async () => (await shop.api('GET', '/v1/backups')).files).toHaveLength(1);
  await visit(till, 'settings/backups');
  rmSync(folder, { recursive: true });
  await button(till, 'Back up now').click();
  await expect(till.getByText(/Backups are failing/).first()).toBeVisible();
  mkdirSync(folder);
  await shop.api('POST', '/v1/backups');
  await expect(till.getByText(/Backups are failing/)).toHaveCount(0);
});

test('revoking the device that you are on comes with a warning', async ({ till }) => {
  await visit(till, 'settings/tills');
  await button(till, 'Revoke').click();
  await expect(till.getByRole('dialog')).toContainText('This is the device that you are using.');
});

test('neither a count nor a cash out goes into a later shift than the one it was meant for', async ({ till, shop }) => {
  await shop.api('POST', '/v1/shift', { float: '20' });
  await open(till, 'Shift');
  for (const [action, typed, float] of [
    ['Close the shift', ['20'], '50'],
    ['Cash out', ['Bank', '7'], '30'],
  ] as const) {
    await button(till, action).click();
    await shop.api('POST', '/v1/shift/close', { counted: '20' });
    await shop.api('POST', '/v1/shift', { float });
    await expect(till.getByText(`with a float of €${float}.00`)).toBeVisible();
    await fillIn(till, ...typed);
    await expect(till.getByRole('alert')).toContainText('That shift has been closed already');
    await till.keyboard.press('Escape');
  }
  expect((await shop.api('GET', '/v1/shift')).shift).toMatchObject({ float: '30.00', movements: [] });
});

test('Pay and Refund carry on from what another device has changed', async ({ till, shop }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await shop.api('POST', '/v1/basket/lines', { sku: '10002' });
  await expect(till.getByRole('dialog')).toContainText('It now comes to €7.55.');
  await till.keyboard.press('F8');
  await expect(till.getByRole('dialog')).toContainText(/To pay €7.55[^]*changed/);
  await till.keyboard.press('F8');
  await expect(till.getByLabel('Outcome')).toContainText('Paid €7.55');

  await scan(till, 'T1-000001');
  await button(till, 'Refund').click();
  await till.keyboard.type('1');
  const [sale] = (await shop.api('GET', '/v1/transactions')).data;
  await shop.api('POST', `/v1/transactions/${sale.id}/refunds`, { items: [{ line: 0 }], as_paid: true });
  await expect(till.getByText('Someone else has just made a refund')).toBeVisible();
  await till.getByLabel(/Sourdough/).fill('1');
  await expect(till.getByText('The customer gets €3.20.')).toBeVisible();
});

test('an import replaces no product that its preview called new', async ({ till, shop }) => {
  await open(till, 'Catalogue');
  await till.getByText('Import a file').click();
  const file = { name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from('sku;name;price;tax\n779;Third;2,50;21') };
  await till.getByLabel(/^Choose .* file$/).setInputFiles(file);
  await expect(button(till, /^Import$/)).toBeEnabled();
  await shop.api('POST', '/v1/products', { sku: '779', name: 'Other thing', price: '7', tax_percent: '10' });
  await button(till, /^Import$/).click();
  await expect(till.getByText('The catalogue has changed since this file was checked')).toBeVisible();
  await button(till, 'Try again').click();
  await expect(till.getByText(/would get another name/)).toBeVisible();
  expect((await shop.api('GET', '/v1/products?search=779')).data[0].name).toBe('Other thing');
});

test('a form whose document someone else settles says that it saved nothing', async ({ till, shop }) => {
  await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional' });
  await drill(till, 'Rejects');
  const sale = await shop.api('POST', '/v1/transactions', SALE);
  await open(till, 'Queue');
  await button(till, 'Correct').click();
  await till.getByLabel('Line 1').fill('Café molido');
  await shop.api('POST', `/v1/transactions/${sale.id}/cancel`, { reason: 'Mistake' });
  await expect(till.getByText('Nothing in that form was saved.')).toBeVisible();
});
