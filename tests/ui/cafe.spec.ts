import { expect } from '@playwright/test';
import { checkScreen } from './check';
import { doubleTap } from './hands';
import { button, open, scan, startPayment, test, total } from './support';

const [FLAT_WHITE, SCONE] = ['70001', '70002'];

test('a café’s morning ends in the Z report worked out here', async ({ till, shop, browser }) => {
  const [dialog, basket, outcome] = [till.getByRole('dialog'), till.getByLabel('Basket'), till.getByLabel('Outcome')];
  const tap = (name: string) => till.getByRole('button', { name, exact: true }).click();
  const tile = (name: RegExp) => till.getByLabel('Products').getByRole('button', { name });
  for (const [sku, name, price] of [
    [FLAT_WHITE, 'Flat white', '3.00'],
    [SCONE, 'Scone', '2.00'],
  ])
    await shop.api('POST', '/v1/products', { sku, name, price, tax_percent: '10', category: 'Breakfast' });
  for (const set of [
    { name: 'Base', min: 1, max: 1, choices: [{ name: 'Dairy' }, { name: 'Oat', price: '0.50' }] },
    {
      name: 'On top',
      max: 1,
      choices: [
        { name: 'Shot', price: '0.80' },
        { name: 'Caramel', price: '0.40' },
      ],
    },
  ])
    await shop.api('POST', '/v1/extras', { ...set, skus: [FLAT_WHITE] });
  await shop.api('POST', '/v1/offers', { name: 'Scones 3 for 2', kind: 'multi_buy', buy: 3, pay: 2, skus: [SCONE] });
  const rosa = await shop.api('POST', '/v1/customers', { name: 'Rosa Quintela', credit_limit: '6.00' });
  await shop.api('PATCH', '/v1/till-rules', { sells_gift_cards: true });
  await shop.api('POST', '/v1/shift', { float: '50' });
  await shop.api('PUT', '/v1/categories', { categories: [{ name: 'Breakfast' }] });
  // In a window of its own: beside another tab, the till is drawn once a second.
  const display = await browser.newPage({ storageState: await till.context().storageState() });
  await display.goto(`${shop.url}/#/display`);

  // Table 4 orders a flat white with oat and a shot, 4.30, and a plain one, 3.00.
  await tap('Breakfast');
  await doubleTap(tile(/^Flat white/));
  await tap('Add');
  await expect(dialog.getByRole('alert')).toHaveText('Choose 1 under “Base” first.');
  for (const choice of [/^Oat/, /^Caramel/, /^Shot/]) await dialog.getByText(choice).click();
  await till.getByLabel('Note for this line').fill('Extra hot');
  await checkScreen(till, 'extras');
  await doubleTap(till.getByRole('button', { name: 'Add', exact: true }));
  await expect(total(till)).toHaveText('€4.30');
  await scan(till, FLAT_WHITE);
  await expect(till.getByRole('radio', { name: 'Dairy' })).toBeFocused();
  await till.keyboard.type(' \n');
  await expect(total(till)).toHaveText('€7.30');
  await expect(display.getByRole('main')).toContainText(/Oat \+€0.50, Shot \+€0.80\s*Extra hot/);
  await tap('Basket');
  await tap('Table 4');
  await dialog.getByRole('button', { name: 'Park' }).click();
  await expect(total(till)).toHaveText('€0.00');

  // Sale 1: three scones for the price of two, 4.00 in cash.
  await scan(till, `3*${SCONE}`);
  await expect(basket).toContainText(/Scones 3 for 2 −€2.00[^]*Saved with offers\s*€2.00/);
  await expect(display.getByRole('main')).toContainText('You save €2.00');
  await display.close();
  await startPayment(till);
  await till.keyboard.type('5\n');
  await expect(outcome).toContainText('Change due €1.00');

  // Sale 2: Rosa's limit does not stretch to five scones, 8.00. Two, 4.00, go on her account.
  await scan(till, `5*${SCONE}`);
  await startPayment(till);
  await tap('On account');
  await till.keyboard.type('quintela\n');
  await expect(till.getByText('€6.00 can go on account')).toBeVisible();
  await tap('On account');
  await expect(dialog.getByRole('alert')).toContainText('6.00');
  await till.keyboard.press('Escape');
  await till.keyboard.press('F4');
  await till.keyboard.type('2\n');
  await expect(total(till)).toHaveText('€4.00');
  await startPayment(till);
  await doubleTap(button(till, 'On account'));
  await expect(outcome).toContainText('Put on account €4.00');
  await expect(outcome).toContainText('Rosa Quintela: Owes €4.00');
  await button(till, /Next sale/).click();

  // A gift card of 5.00, in cash.
  await tap('More');
  await tap('Sell a gift card');
  await till.keyboard.type('5\n');
  const [sold] = await Promise.all([till.waitForResponse('**/v1/gift-cards'), tap('Sell the card')]);
  const { code } = await sold.json();
  await tap('Done');

  // Sale 3: table 4 adds caramel to the plain one. Of 7.70, the gift card pays 5.00 and a bank card 2.70.
  await tap('1 parked');
  await button(till, /Table 4/).click();
  await basket.getByRole('button', { name: /Dairy/ }).click();
  await tap('Extras and line note');
  await dialog.getByText('Caramel').click();
  await tap('Save');
  await expect(total(till)).toHaveText('€7.70');
  await startPayment(till);
  await scan(till, code);
  await expect(dialog).toContainText('Left of €7.70 €2.70');
  await scan(till, code);
  await expect(dialog.getByRole('alert')).toHaveText('That gift card already pays a part of this sale.');
  await checkScreen(till, 'pay with a gift card');
  await till.keyboard.press('F8');
  await expect(outcome).toContainText('Gift card €5.00 · Card €2.70');
  await expect(outcome).toContainText(`Left on *${code.slice(-4)}: €0.00`);
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('Extra hot');
  await scan(till, code);
  await expect(dialog).toContainText('Nothing is left on it.');
  await till.keyboard.press('Escape');

  // Rosa pays 3.00 of her 4.00 in cash.
  await tap('Choose a customer');
  await till.keyboard.type('quintela\n');
  await basket.getByRole('button', { name: /Rosa Quintela Owes €4.00/ }).click();
  await tap('Open their account');
  await tap('Take a payment');
  await till.keyboard.type('3\n');
  await expect(till.getByText('A payment of €3.00 is recorded')).toBeVisible();
  await till.keyboard.press('Escape');
  await basket.getByRole('button', { name: /Rosa Quintela Owes €1.00/ }).click();
  await tap('Remove from this sale');
  await expect(basket).not.toContainText('Rosa');

  await open(till, 'Shift');
  await tap('Close the shift');
  await till.keyboard.type('62\n');
  await expect(till.getByLabel('Report')).toContainText('Z REPORT 0001');
  const [z] = (await shop.api('GET', '/v1/reports')).data;
  expect(z.figures).toMatchObject({
    sales: { count: 3, total: '15.70' }, // 4.00 + 4.00 + 7.70: neither the gift card nor the debt is takings
    tenders: [
      { method: 'cash', amount: '4.00' },
      { method: 'card', amount: '2.70' },
      { method: 'other', amount: '9.00' }, // 4.00 on account + 5.00 by gift card
    ],
    taxes: [{ percent: '10', net: '14.28', tax: '1.42' }], // 3.64 + 3.64 + 7.00; 0.36 + 0.36 + 0.70
    cash_for_balances: '8.00', // 5.00 + 3.00
    expected_cash: '62.00', // 50.00 + 4.00 + 8.00
    difference: '0.00',
  });
  expect((await shop.api('GET', `/v1/customers/${rosa.id}`)).balance).toBe('1.00');
});
