import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { checkScreen } from './check';
import { button, COFFEE, drill, open, sellCoffee, standInPrinter, startPayment, test, total } from './support';

test('a provisional sale is found by its number and gets its final receipt', async ({ till }) => {
  await drill(till, 'Authority down', 'Authority offline');
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toContainText('Hand over the provisional receipt');
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('PROVISIONAL');
  await expect(till.getByRole('img', { name: 'QR code' })).toBeHidden();
  await till.getByRole('link', { name: 'Queue 1 / 500' }).click();
  await expect(till.getByRole('main')).toContainText('Next try when the authority is back · 0 of 50 attempts used');
  await button(till, 'Retry now').click();

  await drill(till, 'Healthy');
  await expect(till.getByText('Nothing is waiting')).toBeVisible();
  await open(till, 'Sales');
  await till.getByRole('searchbox').fill('t1-000001');
  await till.getByRole('link', { name: /T1-000001/ }).click();
  await expect(till.getByRole('img', { name: 'QR code' })).toBeVisible();
  await till.getByText('Sent to the authority').click();
  await expect(till.getByText(/authorization: \[masked\]/)).toBeVisible();
  const [saved] = await Promise.all([till.waitForEvent('download'), button(till, 'Export evidence').click()]);
  expect(JSON.parse(readFileSync(await saved.path(), 'utf8')).exchanges[0].status_code).toBe(201);
});

test('a blocked sale says what to hand back and returns the basket', async ({ till }) => {
  await drill(till, 'Rejects');
  await sellCoffee(till);
  await expect(till.getByRole('dialog')).toContainText('Hand back €5.00 in cash.');
  await expect(till.getByRole('dialog')).toContainText('do not match the register');
  await till.keyboard.press('Escape');
  await expect(till.getByRole('dialog')).toBeHidden();
  await expect(total(till)).toHaveText('€4.35');
});

test('a manager changes the policy, then corrects one rejected sale and reverses another', async ({ till, shop }) => {
  await open(till, 'Settings');
  await till
    .getByRole('group', { name: /rejects a sale/ })
    .getByRole('radio', { name: /receipt later/ })
    .check();
  await till.getByLabel('Longest wait (hours)').fill('1.5');
  await button(till, 'Save policy').click();
  await expect(till.getByText(/Version 3 · Till 1/)).toBeVisible();
  expect(await shop.api('GET', '/v1/policy')).toMatchObject({
    on_rejection: 'pending',
    queue_max_age_s: 5_400,
    retry_first_ms: 50,
  });

  await open(till, 'Sell');
  await drill(till, 'Rejects');
  for (const number of ['T1-000001', 'T1-000002']) {
    await sellCoffee(till);
    await expect(till.getByLabel('Outcome')).toContainText(new RegExp(`tell a manager to correct it. ${number}`));
  }
  await drill(till, 'Healthy');
  await open(till, 'Queue');
  await button(till, /^Correct$/)
    .first()
    .click();
  await till.getByLabel('Tax ID').fill('<b>FIXED</b>');
  await button(till, 'Resubmit').click();
  await expect(till.getByText('T1-000002 is stamped.')).toBeVisible();
  await expect(button(till, 'Reverse')).toHaveCount(1);
  await button(till, 'Reverse').click();
  await till.getByLabel('Reason').fill('Customer came back');
  await button(till, 'Reverse the sale').click();
  await expect(till.getByText('Nothing is waiting')).toBeVisible();
  await open(till, 'Sales');
  await expect(till.getByRole('link', { name: /T1-000001/ })).toContainText('Cancelled');
  await till.getByRole('link', { name: /T1-000002/ }).click();
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('Tax ID <b>FIXED</b>');
});

test('one button resends all that one cause rejected, and a correction can remove a customer', async ({
  till,
  shop,
}) => {
  await shop.api('PATCH', '/v1/policy', { on_rejection: 'pending' });
  await drill(till, 'Rejects');
  const order = { items: [{ barcode: COFFEE }], payments: [{ method: 'cash', amount: '5' }] };
  for (let count = 0; count < 3; count++) await shop.api('POST', '/v1/transactions', order);
  const named = await shop.api('POST', '/v1/transactions', { ...order, customer: { tax_id: '12345678Z' } });
  await drill(till, 'Healthy');
  await open(till, 'Queue');
  await checkScreen(till, 'rejections', '4 documents were rejected');

  await button(till, /^Correct$/)
    .first()
    .click();
  await button(till, 'Remove the customer').click();
  await button(till, 'Resubmit').click();
  await button(till, 'Correct and resend all 3').click();
  await expect(till.getByText('Nothing is waiting')).toBeVisible();
  expect(await shop.api('GET', `/v1/transactions/${named.id}`)).toMatchObject({ status: 'success', customer: null });
});

test('a rejected sale that is left to the accountant leaves the queue, owed and on record', async ({ till, shop }) => {
  await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional' });
  await drill(till, 'Rejects');
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toContainText('Hand over the provisional receipt');
  await open(till, 'Queue');
  await checkScreen(till, 'stuck', 'Waits for a manager');
  await button(till, 'Leave to the accountant').click();
  await till.getByLabel('Reason').fill('Too late to send');
  await checkScreen(till, 'leave', 'lists it as owed');
  await button(till, 'Take out of the queue').click();
  await expect(till.getByText('Nothing is waiting')).toBeVisible();
  await expect(till.getByRole('link', { name: 'Queue 0 / 500' })).toBeVisible();

  await open(till, 'Sales');
  await till.getByRole('link', { name: /T1-000001.*With the accountant/ }).click();
  await checkScreen(till, 'owed', 'Timeline');
  await expect(button(till, 'Leave to the accountant')).toHaveCount(0);
  await open(till, 'Settings');
  await till.getByRole('link', { name: 'Activity' }).click();
  await expect(till.getByRole('listitem').filter({ hasText: 'Left to the accountant' })).toContainText(
    'T1-000001, Too late to send',
  );
});

test('a full queue warns, and a manager’s PIN lets a sale in', async ({ till, shop }) => {
  await shop.api('PATCH', '/v1/policy', { queue_limit: 1, on_queue_full: 'ask_manager', on_offline: 'pending' });
  await till.goto(`${shop.url}/#/settings/staff`);
  await till.getByLabel('Name').fill('Day manager');
  await till.getByLabel(/PIN/).fill('2468');
  await button(till, 'Add person').click();
  await expect(till.getByRole('banner')).toContainText('Day manager');
  await open(till, 'Sell');
  await drill(till, 'Authority down', 'Authority offline');
  await sellCoffee(till);
  await expect(till.getByText(/is at its limit/)).toBeVisible();
  await expect(till.getByLabel('Outcome')).toBeVisible();

  await sellCoffee(till);
  await button(till, 'Ask a manager').click();
  await till.keyboard.type('1111\n');
  await expect(till.getByRole('alert')).toHaveText("That is not a manager's PIN.");
  await till.keyboard.type('2468\n');
  await expect(till.getByLabel('Outcome')).toContainText('has no receipt until its stamp arrives');
  await shop.api('PUT', '/v1/demo-authority/faults', {});
  await expect(till.getByLabel('Outcome')).toContainText('The stamp has now arrived.');
  await expect(till.getByRole('img', { name: 'QR code' })).toBeVisible();
});

test('a printer is set up, and a half-printed receipt is offered again', async ({ till }) => {
  const printer = await standInPrinter();
  await till.getByRole('link', { name: 'No printer' }).click();
  await till.getByLabel('Name or address').fill('127.0.0.1');
  await till.getByLabel('Port').fill(String(printer.port));
  await till.getByLabel('Model').selectOption('Generic 58 mm');
  await button(till, 'Print a test page').click();
  await expect.poll(() => printer.received).toContain('32 columns, 384 dots');
  await expect(till.getByRole('link', { name: 'Printer ready', exact: true })).toBeVisible();

  printer.drops = true;
  await open(till, 'Sell');
  await button(till, /Baguette/).click();
  await startPayment(till);
  await till.keyboard.press('F8');
  await expect(till.getByText(/only half printed/)).toBeVisible();
  printer.drops = false;
  await button(till, 'Print a copy').click();
  await expect.poll(() => printer.received).toMatch(/COPY[^]*Baguette/);
});

test('keys, webhooks and credentials are managed in Settings', async ({ till, shop }) => {
  await till.goto(`${shop.url}/#/settings/keys`);
  await till.getByLabel('What the key is for').fill('Dashboard');
  await till.getByLabel(/Read-only/).check();
  await button(till, 'Create a key').click();
  const headers = { authorization: `Bearer ${await till.getByRole('textbox', { name: 'New API key' }).inputValue()}` };
  const statusOf = async (path: string) => (await fetch(shop.url + path, { headers })).status;
  expect([await statusOf('/v1/retry-queue'), await statusOf('/v1/keys')]).toEqual([200, 403]);
  await button(till, 'Done').click();
  await till.getByRole('listitem').filter({ hasText: 'Dashboard' }).getByRole('button').click();
  await till.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect.poll(() => statusOf('/v1/retry-queue')).toBe(401);

  await till.getByRole('link', { name: 'Webhooks' }).click();
  await till.getByLabel('Receiver’s address').fill(`${shop.url}/no-such-receiver`);
  await button(till, 'Add a webhook').click();
  await expect(till.getByRole('textbox', { name: 'Signing secret' })).toHaveValue(/^whsec_/);
  await button(till, 'Done').click();
  await button(till, 'Send a test').click();
  await expect(till.getByText('The receiver answered 404.')).toBeVisible();

  await till.getByRole('link', { name: 'Credentials' }).click();
  await till.getByLabel('Secret').fill('wrong');
  await button(till, 'Save credentials').click();
  await expect(till.getByText(/The queue is paused/)).toBeVisible();
  await button(till, 'Get a new secret').click();
  await expect(till.getByText('Authority online')).toBeVisible();
});
