// A second tap or key, and a scan in the wrong place.

import { expect, type Locator, type Page, type Route } from '@playwright/test';
import { doublePress, doubleTap } from './hands';
import { button, COFFEE, drill, fillIn, LOAF, open, scan, startPayment, test, total } from './support';

const STAFF = [
  { name: 'Manager', role: 'manager', pin: '2468' },
  { name: 'Cashier', role: 'cashier', pin: '1357' },
];
const exactly = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

type Hand = { tap: (target: Locator) => Promise<unknown>; press: (page: Page, key: string) => Promise<unknown> };
const HANDS: Record<string, Hand> = {
  once: { tap: (target) => target.click(), press: (page, key) => page.keyboard.press(key) },
  'twice at once': { tap: (target) => doubleTap(target, 0), press: (page, key) => doublePress(page, key, 0) },
  'twice, once the screen has changed': { tap: doubleTap, press: doublePress },
};

for (const [how, hand] of Object.entries(HANDS)) {
  test(`a whole day gives the same ledger with everything pressed ${how}`, async ({ till, shop }) => {
    const [dialog, outcome] = [till.getByRole('dialog'), till.getByLabel('Outcome')];
    const tap = (name: string | RegExp) =>
      hand.tap(typeof name === 'string' ? exactly(till, name) : button(till, name));
    const press = (key: string) => hand.press(till, key);
    const go = (screen: string) => hand.tap(till.getByRole('link', { name: screen, exact: true }));
    async function enter(label: string | RegExp, keys: string) {
      await expect(till.getByLabel(label)).toBeFocused();
      await till.keyboard.type(keys);
      await press('Enter');
    }
    async function add(code: string, sum: string) {
      await scan(till, code);
      await expect(total(till)).toHaveText(sum);
    }
    for (const member of STAFF) await shop.api('PUT', '/v1/staff', member);
    await enter('Your PIN', '1357');
    await go('Shift');
    await tap('Open the shift');
    await enter('Cash in the drawer', '100');
    await expect(till.getByText('The shift is open')).toBeVisible();
    await go('Sell');

    await enter('Scan a barcode', 'rioja');
    await expect(total(till)).toHaveText('€9.50');
    await tap(/^Pay/);
    await till.getByLabel('Amount received').fill('5');
    await tap(/^Card F8/);
    await expect(dialog).toContainText('Left of €9.50 €4.50');
    await tap('Exact cash');
    await expect(outcome).toContainText('Card €5.00 · Cash €4.50');
    await tap(/Next sale/);
    await expect(total(till)).toHaveText('€0.00');

    await add(COFFEE, '€4.35');
    await add(LOAF, '€7.55');
    await add('10003', '€8.70');
    await tap('Remove line');
    await expect(total(till)).toHaveText('€7.55');
    await add('10003', '€8.70');
    await press('Delete');
    await expect(total(till)).toHaveText('€7.55');
    await tap('Park');
    await expect(total(till)).toHaveText('€0.00');
    await tap(/^Manchego.*kg/);
    await enter('Weight in kg', '0.5');
    await expect(total(till)).toHaveText('€9.45');
    await press('F9');
    await till.getByLabel('Amount received').fill('2');
    await press('F8');
    await expect(dialog).toContainText('Left of €9.45 €7.45');
    await enter('Amount received', '10');
    await expect(outcome).toContainText('Change due €2.55');
    await press('Escape');

    await tap('1 parked');
    await hand.tap(dialog.getByRole('button', { name: /Ground coffee/ }));
    await expect(total(till)).toHaveText('€7.55');
    await press('F2');
    await enter(/Percent off/, '20');
    await enter('Manager’s PIN', '2468');
    await expect(total(till)).toHaveText('€6.04');
    await tap(/^Pay/);
    await tap('€10.00');
    await expect(outcome).toContainText('Change due €3.96');

    await scan(till, 'T1-000003');
    await tap('Refund');
    await enter(/Ground coffee/, '1');
    await enter('Manager’s PIN', '2468');
    await expect(till.getByLabel('Receipt', { exact: true })).toContainText('REFUND OF T1-000003');
    await go('Shift');
    await tap('Cash out');
    await till.getByLabel('Reason').fill('Window cleaner');
    await till.getByLabel('Amount').fill('30');
    await tap('OK');
    await expect(till.getByText('-€30.00')).toBeVisible();
    await tap('X report');
    await enter('Manager’s PIN', '2468');
    await expect(till.getByLabel('Report', { exact: true })).toContainText(/expected/i);
    await tap('Close the shift');
    await expect(till.getByLabel('Report', { exact: true }), 'the count is blind').toBeHidden();
    await enter('Cash counted', '84.51');
    await expect(till.getByLabel('Report', { exact: true })).toContainText('Z REPORT 0001');

    const sales = (await shop.api('GET', '/v1/transactions')).data.toReversed();
    expect(sales.map(({ payments }) => payments.map(({ method, amount }) => `${method} ${amount}`).join())).toEqual([
      'card 5.00,cash 4.50',
      'card 2.00,cash 10.00',
      'cash 10.00',
      'cash -3.48',
    ]);
    const [z, ...others] = (await shop.api('GET', '/v1/reports')).data;
    expect([z.figures.difference, others, z.figures.exceptions]).toEqual([
      '0.00',
      [],
      [
        { kind: 'large_discount', count: 1, total: '1.51' },
        { kind: 'line_removed', count: 2, total: '2.30' },
      ],
    ]);
    expect([(await shop.api('GET', '/v1/shift')).shift, (await shop.api('GET', '/v1/basket')).lines]).toEqual([
      null,
      [],
    ]);
  });
}

test('a second Enter leaves a blocked sale on the screen, and a held Del removes one line', async ({ till, shop }) => {
  await shop.api('PATCH', '/v1/policy', { on_rejection: 'block' });
  await drill(till, 'Rejects');
  for (const code of [COFFEE, LOAF, '10003']) await scan(till, code);
  await expect(total(till)).toHaveText('€8.70');
  for (let repeats = 0; repeats < 10; repeats++) await till.keyboard.down('Delete');
  await till.keyboard.up('Delete');
  await expect(total(till)).toHaveText('€7.55');
  await startPayment(till);
  await doublePress(till, 'Enter');
  await expect(till.getByText('This sale did not go through')).toBeVisible();
  await till.keyboard.press('Enter');
  await expect(till.getByText('Hand back €7.55 in cash.')).toBeVisible();
});

test('a scan of any length is never an amount, a count or a PIN', async ({ till, shop }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await scan(till, '10003');
  await expect(total(till)).toHaveText('€5.50');

  await open(till, 'Shift');
  await button(till, 'Open the shift').click();
  await till.keyboard.type('50\n');
  await button(till, 'Close the shift').click();
  await till.keyboard.type('5');
  for (const code of ['10003', '42', COFFEE]) {
    await scan(till, code);
    await expect(till.getByLabel('Cash counted')).toHaveValue('5');
    await expect(till.getByRole('alert')).toContainText('That was a scan');
  }
  await till.keyboard.press('Escape');

  await shop.api('PUT', '/v1/staff', STAFF[0]);
  await expect(till.getByLabel('Your PIN')).toBeFocused();
  for (let scans = 0; scans < 6; scans++) await scan(till, scans % 2 ? '10003' : COFFEE);
  await till.keyboard.type('2468\n');
  await expect(till.getByRole('banner')).toContainText('Manager');
  expect([(await shop.api('GET', '/v1/transactions')).total, (await shop.api('GET', '/v1/reports')).total]).toEqual([
    0, 0,
  ]);
});

test('a scan in the catalogue finds the product there', async ({ till, shop }) => {
  await open(till, 'Catalogue');
  await expect(button(till, /^Baguette/)).toBeVisible();
  await scan(till, LOAF);
  await expect(button(till, /^Baguette/)).toBeHidden();
  await expect(button(till, /^Sourdough loaf/)).toBeVisible();
  expect((await shop.api('GET', '/v1/basket')).lines).toEqual([]);
});

test('a typed quantity goes with its item and with no other', async ({ till }) => {
  await till.keyboard.type('3*');
  await scan(till, '4006381333931');
  await button(till, 'Add it').click();
  await fillIn(till, 'Highlighter', '1.80', '21');
  await expect(total(till)).toHaveText('€5.40');

  await till.keyboard.type('3*');
  await startPayment(till);
  await till.keyboard.press('Enter');
  await expect(till.getByLabel('Outcome')).toBeVisible();
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€4.35');
});

test('a dialog that saved nothing stays open, and + asks for a weighed line’s weight', async ({ till, shop }) => {
  await button(till, /^Manchego/).click();
  await expect(till.getByLabel('Weight in kg')).toBeFocused();
  await till.keyboard.press('Enter');
  await expect(till.getByRole('alert')).toHaveText('Enter a number.');
  await till.keyboard.type('0.5\n');
  await expect(total(till)).toHaveText('€9.45');
  await till.keyboard.press('+');
  await expect(till.getByLabel('Weight in kg')).toBeFocused();
  await till.keyboard.press('Escape');
  await expect(total(till)).toHaveText('€9.45');

  await shop.api('POST', '/v1/shift', { float: '100' });
  await open(till, 'Shift');
  await button(till, 'Cash out').click();
  await till.keyboard.type('Window cleaner\n');
  await expect(till.getByLabel('Amount')).toBeFocused();
  await till.keyboard.type('30\n');
  await expect(till.getByText('-€30.00')).toBeVisible();
});

test('an amount that is typed while Pay waits for a slow scan is the amount received', async ({ till }) => {
  const typeAhead = async () => {
    await till.keyboard.press('F9');
    await till.keyboard.type('10\n');
  };
  await till.route('**/v1/basket/lines', async (route) => {
    await scanned;
    await typeAhead();
    await route.continue();
  });
  const scanned = scan(till, COFFEE);
  await expect(till.getByLabel('Amount received')).toHaveValue('10');
  await expect(till.getByRole('dialog')).toContainText('€5.65');
});

test('a new product takes a scan as its barcode, and a manager sees what they approve', async ({ till, shop }) => {
  await open(till, 'Catalogue');
  await button(till, 'Add product').click();
  await scan(till, '96385074');
  await expect(button(till, 'Remove barcode 96385074')).toBeVisible();
  await till.keyboard.press('Escape');

  for (const member of STAFF) await shop.api('PUT', '/v1/staff', member);
  await till.getByLabel('Your PIN').pressSequentially('1357\n');
  await expect(till.getByRole('banner')).toContainText('Cashier');
  await open(till, 'Sell');
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€4.35');
  await till.keyboard.press('F10');
  await button(till, 'Change price').click();
  await till.keyboard.type('4\n');
  await expect(till.getByText('1 × Ground coffee 250 g, 4.35 → 4.00.')).toBeVisible();
});

test('Enter never presses a button that was tapped, and typing goes on where it was', async ({ till }) => {
  await button(till, /^Baguette/).click();
  await expect(total(till)).toHaveText('€1.10');
  await till.keyboard.press('Enter');
  await startPayment(till);
  for (const [name, left] of [
    [/^Card F8/, '€0.90'],
    [/Take this part in cash/, '€0.70'],
  ] as const) {
    await till.keyboard.type('0.2');
    await button(till, name).click();
    await expect(till.getByRole('dialog')).toContainText(`Left of €1.10 ${left}`);
  }
  await till.keyboard.type('10\n');
  await expect(till.getByLabel('Outcome')).toContainText('Change due €9.30');
});

test('a weighed product that is tapped twice asks once, however late the second answer comes', async ({ till }) => {
  const held: Route[] = [];
  await till.route('**/v1/basket/lines', (route) => void held.push(route), { times: 2 });
  await doubleTap(button(till, /^Manchego.*kg/), 0);
  await expect.poll(() => held).toHaveLength(1);
  await held[0].continue();
  await expect(till.getByLabel('Weight in kg')).toBeFocused();
  await till.keyboard.type('0.5\n');
  await expect.poll(() => held).toHaveLength(2);
  await held[1].continue();
  await expect(total(till)).toHaveText('€9.45');
  await expect(till.getByRole('dialog')).toHaveCount(0);
});
