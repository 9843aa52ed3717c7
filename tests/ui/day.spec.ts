import { expect, type Locator, type Page } from '@playwright/test';
import { button, COFFEE, fillIn, LOAF, open, scan, sellCoffee, startPayment, test, total, visit } from './support';

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, 'Tab never reached it').toBeLessThan(80);
    await page.keyboard.press('Tab');
  }
}

test('a whole day by keyboard alone ends in the Z report worked out by hand', async ({ till, shop }) => {
  const { keyboard } = till;
  const press = (name: string) =>
    tabTo(till, till.getByRole('button', { name, exact: true })).then(() => keyboard.press('Enter'));
  async function enter(label: string | RegExp, keys: string) {
    await expect(till.getByLabel(label)).toBeFocused();
    await keyboard.type(keys);
  }
  const outcome = till.getByLabel('Outcome');
  await shop.api('PUT', '/v1/staff', { name: 'Manager', role: 'manager', pin: '2468' });
  await shop.api('PUT', '/v1/staff', { name: 'Cashier', role: 'cashier', pin: '1357' });

  await enter('Your PIN', '1357\n');
  await expect(till.getByRole('banner')).toContainText('Cashier');
  await keyboard.press('Alt+3');
  await press('Open the shift');
  await enter('Cash in the drawer', '100\n');
  await expect(till.getByText('The shift is open')).toBeVisible();
  await keyboard.press('Alt+1');

  // Sale 1: coffee 2 × 4.35 = 8.70 at 10 %, cheese 0.5 × 18.90 = 9.45 at 4 %, wine 9.50 at 21 %. 27.65 in cash.
  await enter('Scan a barcode', `2*${COFFEE}\nmanchego\n`);
  await enter('Weight in kg', '0.5\n');
  await expect(total(till)).toHaveText('€18.15');
  await enter('Scan a barcode', 'RIOJA\n');
  await expect(total(till)).toHaveText('€27.65');
  await startPayment(till);
  await keyboard.type('30\n');
  await expect(outcome).toContainText('Change due €2.35');

  // Five loaves, 16.00, less an approved 25 % = 12.00 at 4 %. They are parked.
  await scan(till, `5*${LOAF}`);
  await expect(total(till)).toHaveText('€16.00');
  await keyboard.press('F2');
  await enter(/Percent off/, '25\n');
  await enter('Manager’s PIN', '1357\n');
  await expect(till.getByRole('alert')).toContainText('not a manager');
  await keyboard.type('2468\n');
  await expect(total(till)).toHaveText('€12.00');
  await expect(till.getByRole('dialog')).toHaveCount(0);
  await keyboard.press('F6');
  await expect(total(till)).toHaveText('€0.00');

  // Sale 2, in an outage: coffee 4.35 at 10 %, by card.
  await shop.api('PUT', '/v1/demo-authority/faults', { down: true });
  await expect(till.getByText('Authority offline')).toBeVisible();
  await scan(till, COFFEE);
  await startPayment(till);
  await keyboard.press('F8');
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('PROVISIONAL');

  // Sale 3: the loaves, 7.00 by card and 5.00 out of 10.00 in cash.
  await keyboard.press('F7');
  await expect(button(till, /Sourdough loaf €12.00/)).toBeFocused();
  await keyboard.press('Enter');
  await startPayment(till);
  await keyboard.type('7');
  await keyboard.press('F8');
  await expect(till.getByRole('dialog')).toContainText('Left of €12.00 €5.00');
  await keyboard.type('10\n');
  await expect(outcome).toContainText('Change due €5.00');
  await expect(till.getByRole('link', { name: 'Queue 2 / 500' })).toBeVisible();
  await shop.api('PUT', '/v1/demo-authority/faults', {});
  await expect(till.getByRole('link', { name: 'Queue 0 / 500' })).toBeVisible();

  // One of sale 1's two coffees comes back: 4.35 in cash.
  await scan(till, 'T1-000001');
  await press('Refund');
  await enter(/Ground coffee/, '1');
  await expect(till.getByText('The customer gets €4.35.')).toBeVisible();
  await keyboard.press('Enter');
  await enter('Manager’s PIN', '2468\n');
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('REFUND OF T1-000001');
  await expect(till.getByText('The customer gets €4.35 back in cash.')).toBeVisible();

  await keyboard.press('Alt+3');
  await press('Cash out');
  await fillIn(till, 'Window cleaner', '15');
  await expect(till.getByText('-€15.00')).toBeVisible();
  await press('Close the shift');
  await enter('Cash counted', '113\n');
  await expect(till.getByLabel('Report')).toContainText(/Z REPORT 0001[^]*DIFFERENCE\s+-0.30/);

  const [z] = (await shop.api('GET', '/v1/reports')).data;
  expect(z).toMatchObject({ z_number: 1, opened_by: 'Cashier', made_by: 'Cashier' });
  expect(z.figures).toMatchObject({
    sales: { count: 3, total: '44.00' }, // 27.65 + 4.35 + 12.00
    refunds: { count: 1, total: '-4.35' },
    net_total: '39.65',
    tenders: [
      { method: 'cash', amount: '28.30' }, // 27.65 + 5.00 − 4.35
      { method: 'card', amount: '11.35' }, // 4.35 + 7.00
    ],
    taxes: [
      { percent: '4', net: '20.63', tax: '0.82' }, // 9.09 + 11.54; 0.36 + 0.46
      { percent: '10', net: '7.91', tax: '0.79' }, // 7.91 + 3.95 − 3.95; 0.79 + 0.40 − 0.40
      { percent: '21', net: '7.85', tax: '1.65' },
    ],
    stamped: { count: 4, total: '39.65' },
    unstamped_numbers: [],
    expected_cash: '113.30', // 100.00 + 28.30 − 15.00
    difference: '-0.30',
  });
  await keyboard.press('Alt+l');
  await expect(till.getByLabel('Your PIN')).toBeFocused();
});

test('an unknown code becomes a product, or another barcode of a known one', async ({ till }) => {
  await scan(till, '4006381333931');
  await button(till, 'Add it').click();
  await fillIn(till, 'Highlighter', '1,80', '21 %');
  await expect(total(till)).toHaveText('€1.80');
  await till.getByRole('button', { name: 'All', exact: true }).click();
  await expect(till.getByLabel('Products')).toContainText('Highlighter');

  await scan(till, '96385074');
  await button(till, 'Add it').click();
  await till.keyboard.type('bague');
  await button(till, 'It is Baguette').click();
  await expect(total(till)).toHaveText('€2.90');
});

test('the customer’s screen follows the basket, then shows the change and the QR code', async ({ till }) => {
  await till.keyboard.press('F10');
  const [display] = await Promise.all([till.waitForEvent('popup'), button(till, 'Customer screen').click()]);
  await expect(display.getByText('Welcome')).toBeVisible();
  await till.keyboard.press('F10');
  await button(till, 'Open-price item').click();
  await fillIn(till, 'Delivery', '21', '3');
  await expect(display.getByRole('main')).toContainText(/Delivery[^]*Total\s*€3.00/);
  await expect(till.getByRole('dialog')).toBeHidden();
  await startPayment(till);
  await till.keyboard.type('5\n');
  await expect(display.getByRole('main')).toContainText(/Change\s*€2.00/);
  await expect(display.getByRole('img', { name: 'QR code' })).toBeVisible();
});

test('a good scan and a bad scan sound different', async ({ till }) => {
  const pitches: number[] = [];
  await till.exposeFunction('heard', (hertz: number) => pitches.push(hertz));
  await till.evaluate('OscillatorNode.prototype.stop = function () { heard(this.frequency.value) }; 0');
  await scan(till, COFFEE);
  await scan(till, '4006381333931');
  await expect.poll(() => pitches.length).toBe(2);
  expect(pitches[0]).toBeGreaterThan(pitches[1]);
});

test('the customer’s screen shows discounts, part payments and a refund, which Sales marks and finds', async ({
  till,
  shop,
}) => {
  await till.keyboard.press('F10');
  const [display] = await Promise.all([till.waitForEvent('popup'), button(till, 'Customer screen').click()]);
  await shop.api('POST', '/v1/basket/lines', { sku: '10002', quantity: 5 });
  const part = { method: 'card', amount: '9.00' };
  const { id } = await shop.api('PATCH', '/v1/basket', { discount: { percent: 25 }, part_payments: [part] });
  await expect(display.getByRole('main')).toContainText(/Discount\s*−€4.00[^]*Paid: Card\s*−€9.00[^]*€3.00/);
  await shop.api('POST', '/v1/basket/pay', { basket_id: id, payments: [part, { method: 'cash', amount: '3' }] });

  await scan(till, 'T1-000001');
  await button(till, 'Refund').click();
  await till.keyboard.type('2');
  await expect(till.getByRole('dialog')).toContainText(/€3.60 back through the card terminal[^]*€1.20 back in cash/);
  await till.keyboard.press('Enter');
  await expect(display.getByRole('main')).toContainText(/Your refund\s*€4.80/);
  await open(till, 'Sales');
  await till.getByLabel('State').selectOption('refunded');
  await expect(till.getByRole('link', { name: /T1-0/ })).toHaveText([/T1-000001[^]*Partly refunded/]);
});

test('the way back from a sale keeps the search, and a new visit does not', async ({ till }) => {
  await sellCoffee(till);
  await visit(till, 'sales');
  await till.getByRole('searchbox').fill('coffee');
  await till.getByRole('link', { name: /Ground coffee/ }).click();
  await till.getByRole('link', { name: 'Back to sales' }).click();
  await expect(till.getByRole('searchbox')).toHaveValue('coffee');
  await till.getByRole('link', { name: /Ground coffee/ }).click();
  await till.getByRole('link', { name: 'Shift' }).click();
  await till.getByRole('link', { name: 'Sales', exact: true }).click();
  await expect(till.getByRole('searchbox')).toHaveValue('');
});
