import { expect, type Page } from '@playwright/test';
import { checkScreen } from './check';
import { doublePress } from './hands';
import { button, COFFEE, drill, LOAF, open, scan, startPayment, test, total, visit } from './support';

const pay = (page: Page) => page.getByRole('dialog').first();
const outcome = (page: Page) => page.getByRole('region', { name: 'Outcome' });

async function chargeCoffee(page: Page, key = 'F8') {
  await scan(page, COFFEE);
  await startPayment(page);
  await page.keyboard.press(key);
}

test.beforeEach(({ shop }) => shop.api('PUT', '/v1/terminal', { kind: 'demo' }));

const taken = async (shop) => (await shop.api('GET', '/v1/demo-terminal/charges')).data;
const faults = (shop, body) => shop.api('PUT', '/v1/demo-terminal/faults', body);

test('a card pays a part and then the rest, a double press charges once, and a refund goes back', async ({
  till,
  shop,
}) => {
  await scan(till, LOAF);
  await scan(till, COFFEE);
  await startPayment(till);
  await checkScreen(till, 'pay', /goes to the terminal by itself/);
  await till.keyboard.type('2');
  await doublePress(till, 'F8');
  await expect(button(till, /Debit card €2.00/)).toBeEnabled();
  await expect(till.getByLabel('Amount received')).toBeFocused();
  await till.keyboard.press('F8');
  await expect(outcome(till)).toContainText('Debit card €2.00 · Debit card €5.55');
  expect(await taken(shop)).toMatchObject([{ amount: '2.00' }, { amount: '5.55' }]);

  const [sale] = (await shop.api('GET', '/v1/transactions')).data;
  await visit(till, `sales/${sale.id}`);
  await button(till, 'Refund').click();
  await button(till, 'Everything').click();
  await expect(pay(till)).toContainText('€5.55 (Debit card) goes back by itself');
  await pay(till).getByRole('button', { name: 'Refund', exact: true }).click();
  await expect(till.getByText('The money has gone back to the customer.')).toHaveCount(2);
  await checkScreen(till, 'refunded');
  expect(await taken(shop)).toMatchObject([{ reversed: true }, { reversed: true }]);

  await open(till, 'Queue');
  await button(till, 'Compare with the provider').click();
  await button(till, /^Compare$/).click();
  await checkScreen(till, 'reconciled', '2 payments agree.');
});

test('a decline, a cancellation and a customer who pays just then are each told', async ({ till, shop }) => {
  await drill(till, 'Declines');
  await chargeCoffee(till);
  await expect(pay(till).getByRole('alert')).toContainText('Not paid. The card was declined');
  // Were it taken as exact cash, there would be a sale at the end.
  await till.keyboard.press('Enter');

  await faults(shop, { hesitate: 1 });
  await till.keyboard.press('F8');
  await checkScreen(till, 'waiting', 'Waiting for the customer to pay at the terminal.');
  await scan(till, LOAF);
  await expect(pay(till)).toContainText(`Not in the basket: ${LOAF}`);
  await till.keyboard.press('Escape');
  await expect(pay(till).getByRole('alert').first()).toContainText('Not paid. It was cancelled.');

  await faults(shop, { hesitate: 1, pay_at_stop: 1 });
  await till.keyboard.press('F8');
  await expect(pay(till)).toContainText('Waiting for the customer');
  await button(till, 'Cancel the charge').click();
  await checkScreen(till, 'raced', /paid before it could be cancelled/);
  await button(till, /Debit card €4.35/).click();
  await till.getByRole('dialog').last().getByRole('button', { name: 'Give the money back' }).click();
  await expect(till.getByLabel('Amount received')).toBeFocused();
  await expect.poll(() => taken(shop)).toMatchObject([{ amount: '4.35', reversed: true }]);
  expect((await shop.api('GET', '/v1/transactions')).total).toBe(0);
});

test('an unknown outcome says not to charge again, through a reload, until it is known', async ({ till, shop }) => {
  await faults(shop, { lose_reply: 1 });
  await chargeCoffee(till);
  await checkScreen(till, 'unknown', /Do not charge again/);
  await till.reload();
  await checkScreen(till, 'unknown-with-pay-closed', /Do not charge again/);
  await scan(till, LOAF);
  await expect(till.getByRole('alert').first()).toContainText('under way');
  await expect(total(till)).toHaveText('€4.35');
  await button(till, 'Practice').click();
  await checkScreen(till, 'practice', 'Charges in silence');
  await till.getByRole('radio', { name: 'Approves' }).click();
  await till.keyboard.press('Escape');
  await expect(till.getByText('€4.35 is already paid by card or PIX.')).toBeVisible();
  await till.keyboard.press('F9');
  await expect(pay(till)).toContainText('It is all paid.');
  await till.keyboard.press('Enter');
  await expect(outcome(till)).toContainText('Debit card €4.35');
  expect(await taken(shop)).toHaveLength(1);
});

test('a charge that is under way is still on the screen after the till was locked', async ({ till, shop }) => {
  await faults(shop, { lose_reply: 1 });
  await chargeCoffee(till);
  await expect(pay(till)).toContainText('Do not charge again');
  await shop.api('PUT', '/v1/staff', { name: 'Manager', role: 'manager', pin: '2468' });
  await till.getByLabel('Your PIN').fill('2468');
  await till.keyboard.press('Enter');
  await expect(pay(till)).toContainText('Do not charge again');
  await faults(shop, {});
  await expect(outcome(till)).toContainText('Debit card €4.35');
  expect(await taken(shop)).toHaveLength(1);
});

test('a charge that Pay did not ask for takes the place of its tenders', async ({ till, shop }) => {
  await faults(shop, { lose_reply: 1 });
  await scan(till, COFFEE);
  await startPayment(till);
  await shop.api('POST', '/v1/basket/charges', { method: 'card' });
  await expect(pay(till)).toContainText('Do not charge again');
});

test('a manager takes other payment, and the charge that was paid after all goes back', async ({ till, shop }) => {
  await faults(shop, { lose_reply: 1 });
  await chargeCoffee(till);
  await expect.poll(() => taken(shop)).toHaveLength(1);
  await button(till, 'Take other payment').click();
  await till.getByLabel('Reason').fill('A long queue');
  await till.keyboard.press('Enter');
  await button(till, 'Exact').click();
  await expect(outcome(till)).toContainText('Cash €4.35');
  await faults(shop, {});
  await expect(till.getByText(/payments that need a manager: 1/)).toBeVisible();
  await open(till, 'Queue');
  await checkScreen(till, 'queue', 'The money has gone back to the customer.');
  await button(till, 'Messages with the provider').click();
  await checkScreen(till, 'exchanges', /Asked to give money back/);
  await till.keyboard.press('Escape');
  await button(till, 'Mark as seen').click();
  await till.getByLabel('Reason').fill('Told the customer');
  await till.keyboard.press('Enter');
  await expect(till.getByText('Every card and PIX payment is settled.')).toBeVisible();
});

test('a blocked sale keeps its PIX, which the customer’s screen showed, for another try', async ({
  till,
  shop,
  context,
}) => {
  const display = await context.newPage();
  await display.goto(`${shop.url}/#/display`);
  await faults(shop, { hesitate: 1, pay_at_stop: 1 });
  await shop.api('PUT', '/v1/demo-authority/faults', { reject: 1 });
  await chargeCoffee(till, 'F4');
  await expect(display.getByRole('img', { name: 'PIX code' })).toBeVisible();
  await checkScreen(display, 'display', 'Scan to pay by PIX');
  await expect(till.getByRole('img', { name: 'PIX code' })).toBeVisible();
  await checkScreen(till, 'pix');
  await button(till, 'Cancel the charge').click();
  await button(till, 'Finish the sale').click();
  await checkScreen(till, 'blocked', /stays paid. Do not charge it again/);
  await shop.api('PUT', '/v1/demo-authority/faults', {});
  await till.keyboard.press('Escape');
  await till.keyboard.press('F9');
  await button(till, 'Finish the sale').click();
  await expect(outcome(till)).toContainText('PIX €4.35');
  expect(await taken(shop)).toMatchObject([{ reversed: false }]);
});

test('a basket that has become cheaper than its charge says so, and a refused refund is not called done', async ({
  till,
  shop,
}) => {
  await shop.api('PUT', '/v1/demo-authority/faults', { reject: 1 });
  await chargeCoffee(till);
  await button(till, 'Back to the basket').click();
  await shop.api('PUT', '/v1/demo-authority/faults', {});
  await shop.api('PATCH', '/v1/basket', { discount: { percent: '20' } });
  await expect(total(till)).toContainText('€3.48');
  await till.keyboard.press('F9');
  await checkScreen(till, 'overpaid', /less than was charged/);
  await button(till, /Debit card €4.35/).click();
  await till.getByRole('dialog').last().getByRole('button', { name: 'Give the money back' }).click();
  await expect.poll(() => taken(shop)).toMatchObject([{ reversed: true }]);
  await button(till, /^Card/).click();
  await expect(outcome(till)).toContainText('Debit card €3.48');

  await faults(shop, { refuse_refund: 1 });
  const [sale] = (await shop.api('GET', '/v1/transactions')).data;
  const refund = await shop.api('POST', `/v1/transactions/${sale.id}/refunds`, { items: [{ line: 0 }], as_paid: true });
  await visit(till, `sales/${refund.id}`);
  await checkScreen(till, 'refused', /cannot go back by itself/);
  await button(till, 'Settle by hand').click();
  await till.getByLabel('Reason').fill('Repaid in cash');
  await button(till, 'Record it').click();
  await expect(till.getByText('€3.48 was seen to by a manager')).toBeVisible();
});

// Pairing or testing here would call SumUp itself. The simulation does both against a double.
test('a card from a spare terminal is only recorded, and a saved account shows no key', async ({ till, shop }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await till.getByLabel('Another terminal').check();
  await till.getByLabel(/Card reference/).fill('SLIP-7');
  await till.keyboard.press('Enter');
  await expect(outcome(till)).toContainText('Card €4.35');
  expect(await taken(shop)).toEqual([]);

  await visit(till, 'settings/payments');
  const sumUp = till.getByRole('region', { name: 'SumUp' });
  const typed = {
    'Merchant code': 'mh4h92c7',
    'API key': 'short',
    'Application id': 'till',
    'Affiliate key': 'not-a-real-key',
  };
  for (const [label, value] of Object.entries(typed)) await sumUp.getByLabel(label, { exact: true }).fill(value);
  await sumUp.getByRole('button', { name: 'Save' }).click();
  await expect(sumUp.getByRole('alert')).toContainText('API key');
  await sumUp.getByLabel('API key').fill('not-a-real-key-either');
  await sumUp.getByRole('button', { name: 'Save' }).click();
  await expect(sumUp.getByLabel('Merchant code')).toHaveValue('MH4H92C7');
  await expect(sumUp.getByLabel('API key')).toHaveValue('');
  await checkScreen(till, 'settings', 'Pairing code');
});
