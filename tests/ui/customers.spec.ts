import { expect, type Page } from '@playwright/test';
import { checkScreen } from './check';
import { doubleTap } from './hands';
import { button, fillIn, open, saved, scan, test, visit } from './support';

const dialog = (page: Page, name: string | RegExp) => page.getByRole('dialog', { name });

test('a customer is imported, pays off a debt once, and is erased', async ({ till, shop }) => {
  const choose = (rows: string) =>
    till
      .locator('input[type=file]')
      .setInputFiles({ name: 'book.csv', mimeType: 'text/csv', buffer: Buffer.from(`Name,Phone,Balance\n${rows}`) });
  await open(till, 'Customers');
  await button(till, 'Import').click();
  await choose('Ana Lima,600111222,plenty');
  await expect(till.getByRole('alert')).toContainText('Nothing is imported');
  await choose('Ana Lima,600111222,20.00');
  await expect(till.getByText('Nothing has been imported yet.')).toBeVisible();
  expect((await shop.api('GET', '/v1/customers?search=Ana')).total).toBe(0);
  await button(till, 'Import customers').click();
  await button(till, 'Done').click();
  // 20.00, and the demo's 12.50.
  await expect(till.getByLabel('Totals')).toContainText(/€32.50\s*by 2 customers/);

  await button(till, /Ana Lima/).click();
  const account = dialog(till, /^Ana Lima/);
  await button(till, 'Take a payment').click();
  await till.keyboard.type('15');
  await doubleTap(button(till, 'Record the payment'));
  await expect(account).toContainText('Owes €5.00');
  await checkScreen(till, 'account');
  await button(till, 'Undo').click();
  await button(till, 'Cancel the payment').click();
  await expect(till.getByText('The customer gets €15.00 back in cash.')).toBeVisible();
  await till.keyboard.press('Escape');
  await expect(account).toContainText('Owes €20.00');
  await button(till, 'Statement').click();
  expect((await saved(till, 'PDF')).bytes.toString('latin1')).toMatch(/^%PDF/);
  await till.keyboard.press('Escape');

  // A payment at another till must not be wiped out by a balance that was typed before it.
  await button(till, 'Adjust the balance').click();
  const [ana] = (await shop.api('GET', '/v1/customers?search=Ana')).data;
  await shop.api('POST', `/v1/customers/${ana.id}/payments`, { method: 'card', amount: '2' });
  await expect(dialog(till, 'Adjust the balance')).toContainText('Owes €18.00');
  await fillIn(till, '0', 'Forgiven');
  await expect(till.getByRole('alert')).toContainText('nothing was saved');
  await button(till, 'Save').click();
  await expect(account).toContainText('Owes nothing');
  await button(till, 'Erase details').click();
  await button(till, 'Erase for good').click();
  await expect(till.getByRole('dialog')).toHaveCount(0);
  await expect(till.getByRole('main')).not.toContainText('Ana Lima');
});

test('a gift card is sold with change, found by its barcode, and cancelled', async ({ till }) => {
  await till.keyboard.press('F10');
  await button(till, 'Sell a gift card').click();
  await fillIn(till, '25');
  await expect(till.getByLabel('Cash received')).toBeFocused();
  await fillIn(till, '40');
  await expect(till.getByText('Change €15.00')).toBeVisible();
  const code = await till.locator('.code').innerText();
  await button(till, 'Done').click();

  await open(till, 'Customers');
  await button(till, 'Look up a gift card').click();
  await scan(till, code.replaceAll(' ', ''));
  await expect(dialog(till, 'Gift card')).toContainText(/It holds\s*€25.00/);
  await button(till, 'Cancel the gift card').click();
  await dialog(till, 'Cancel the gift card').getByRole('button', { name: 'Cancel the gift card' }).click();
  await expect(till.getByText('The customer gets €25.00 back in cash.')).toBeVisible();
  await till.keyboard.press('Escape');
  await expect(dialog(till, 'Gift card')).toContainText(/It holds\s*€0.00/);
});

test('a receipt opens in WhatsApp for the sale’s customer, and e-mail is hidden with no server', async ({
  till,
  shop,
}) => {
  const ana = await shop.api('POST', '/v1/customers', { name: 'Ana Lima', phone: '+34 600 111 222' });
  await shop.api('POST', '/v1/basket/lines', { sku: '10001' });
  const { id } = await shop.api('PATCH', '/v1/basket', { customer_id: ana.id });
  const payments = [{ method: 'card', amount: '4.35' }];
  const sale = await shop.api('POST', '/v1/basket/pay', { basket_id: id, payments });
  // The link is noted, and never loaded.
  await till.evaluate('window.open = (url) => ((window.link = url), {}); 0');
  await visit(till, `sales/${sale.id}`);
  await button(till, 'WhatsApp').click();
  await button(till, 'Open WhatsApp').click();
  await expect.poll(() => till.evaluate('window.link')).toMatch(/^https:\/\/wa\.me\/34600111222\?.*T1-000001/);
  await expect(button(till, 'E-mail')).toHaveCount(0);
});
