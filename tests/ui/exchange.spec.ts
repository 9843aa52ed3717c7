import { expect } from '@playwright/test';
import { checkScreen } from './check';
import { doubleTap } from './hands';
import { button, fillIn, open, scan, startPayment, test } from './support';

test('a clothes shop’s exchanges, refunds and store credit end in the Z report worked out here', async ({
  till,
  shop,
}) => {
  const outcome = till.getByLabel('Outcome');
  async function stock(name: string, price: string) {
    const { id } = await shop.api('POST', '/v1/products', { name, price, tax_percent: '21' });
    const options = [{ name: 'Size', values: ['M', 'L'] }];
    return (await shop.api('POST', `/v1/products/${id}/variants`, { options })).data[0].sku;
  }
  async function sellTwo(sku: string, method: string, amount: string) {
    const { id } = await shop.api('POST', '/v1/basket/lines', { sku, quantity: 2 });
    await shop.api('POST', '/v1/basket/pay', { basket_id: id, payments: [{ method, amount }] });
  }
  async function ringUp(name: string, size: RegExp) {
    await expect(till.getByLabel('Scan a barcode')).toBeFocused();
    await fillIn(till, name);
    await till.getByRole('dialog', { name }).getByRole('button', { name: size }).click();
    await expect(till.getByLabel('Basket', { exact: true })).toContainText(name);
  }
  async function takeOneBack(receipt: string, action: string) {
    await scan(till, receipt);
    await expect(till.getByRole('heading', { name: receipt })).toBeVisible();
    await till.getByRole('button', { name: action, exact: true }).click();
    await till.getByLabel(/up to/).fill('1');
  }
  const refund = () => till.getByRole('dialog').getByRole('button', { name: 'Refund' });

  const jeans = await stock('Jeans', '30');
  const jacket = await stock('Jacket', '35');
  await stock('Scarf', '20');
  await shop.api('POST', '/v1/shift', { float: '100' });

  // Two jeans, 60.00 in cash. One comes back for a jacket, with 5.00 to pay.
  await sellTwo(jeans, 'cash', '60');
  await takeOneBack('T1-000001', 'Exchange');
  await expect(till.getByText('What comes back is worth €30.00.')).toBeVisible();
  await button(till, 'Choose the new goods').click();
  await ringUp('Jacket', /^L/);
  await startPayment(till);
  await expect(till.getByRole('dialog')).toContainText('Left of €35.00 €5.00');
  await fillIn(till, '20');
  await expect(outcome).toContainText('Change due €15.00');

  // The other comes back for a scarf, and 10.00 goes back in cash.
  await takeOneBack('T1-000001', 'Exchange');
  await button(till, 'Choose the new goods').click();
  await ringUp('Scarf', /^M/);
  await till.keyboard.press('F9');
  await till.getByRole('dialog').getByRole('button', { name: 'Finish the exchange' }).click();
  await expect(outcome).toContainText(/Hand back in cash\s*€10.00/);
  await scan(till, 'T1-000005');
  await till.getByRole('link', { name: 'Goods given in exchange' }).click();
  await expect(till.getByText('€20.00 goes towards the new goods of the exchange')).toBeVisible();

  // Two jackets, 70.00 by card. One is refunded as 10.00 in cash, 5.00 by card and a voucher of 20.00.
  await sellTwo(jacket, 'card', '70');
  await takeOneBack('T1-000006', 'Refund');
  await till.getByLabel('Pay back by').selectOption('split');
  await till.getByLabel('Amount 1').fill('10');
  await till.getByLabel('Amount 2').fill('5');
  await expect(till.getByRole('dialog').locator('.warn')).toContainText('35.00');
  await button(till, 'Another part').click();
  await till.getByLabel('Part 3').selectOption('Store credit, on a voucher');
  await till.getByLabel('Amount 3').fill('20');
  await checkScreen(till, 'split', '€20.00 goes on a voucher');
  await doubleTap(refund());
  const voucher = await till.getByLabel('Voucher', { exact: true }).locator('b').innerText();

  // The other becomes 35.00 of credit on a customer's account.
  await takeOneBack('T1-000006', 'Refund');
  await till.getByLabel('Pay back by').selectOption('account');
  await button(till, 'Choose a customer').click();
  await fillIn(till, 'dental');
  await expect(till.getByText('€35.00 goes to the customer’s account')).toBeVisible();
  await refund().click();
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('REFUND OF T1-000006');

  // The voucher buys a scarf, and the credit buys jeans.
  await open(till, 'Sell');
  await ringUp('Scarf', /^L/);
  await startPayment(till);
  await button(till, 'Gift card').click();
  await scan(till, voucher.replaceAll(' ', ''));
  await expect(outcome).toContainText('T1-000009');
  await ringUp('Jeans', /^L/);
  await startPayment(till);
  await button(till, 'On account').click();
  await button(till, /Dental Clinic.*€35.00 of credit/).click();
  await expect(till.getByRole('dialog', { name: 'Take payment' })).toContainText('Dental Clinic');
  await button(till, 'On account').click();
  await expect(outcome).toContainText('T1-000010');
  await open(till, 'Customers');
  await expect(button(till, /Dental Clinic/)).toContainText('Has €5.00 of credit');

  await open(till, 'Shift');
  await button(till, 'Close the shift').click();
  await fillIn(till, '145');
  await expect(till.getByLabel('Report')).toContainText(/Z REPORT 0001[^]*DIFFERENCE\s+0.00/);
  const [z] = (await shop.api('GET', '/v1/reports')).data;
  expect(z.figures).toMatchObject({
    sales: { count: 6, total: '235.00' }, // 60 + 35 + 20 + 70 + 20 + 30
    refunds: { count: 4, total: '-130.00' }, // 30 + 30 + 35 + 35
    net_total: '105.00',
    tenders: [
      { method: 'cash', amount: '45.00' }, // 60 + 5 − 10 − 10
      { method: 'card', amount: '65.00' }, // 70 − 5
      { method: 'other', amount: '-5.00' }, // The credit that is left: the exchanges and the voucher cancel out.
    ],
    // What was kept: a jacket, two scarves and jeans. 28.93 + 2 × 16.53 + 24.79; 6.07 + 2 × 3.47 + 5.21
    taxes: [{ percent: '21', net: '86.78', tax: '18.22' }],
    expected_cash: '145.00', // 100 + 45
  });
});
