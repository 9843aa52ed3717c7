// An action whose answer is lost is recorded once, and the screen finds out by itself.

import { expect, type Locator, type Page, type Route } from '@playwright/test';
import { button, COFFEE, fillIn, LOAF, open, scan, sellCoffee, startPayment, test, total, visit } from './support';

const loseAnswer = (page: Page, path: string) =>
  page.route(`**${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

async function cashOut(till: Page) {
  await open(till, 'Shift');
  await button(till, 'Cash out').click();
  await fillIn(till, 'Window cleaner', '30');
}

const movements = async (shop) => (await shop.api('GET', '/v1/shift')).shift.movements.map(({ amount }) => amount);

test.describe('cash out', () => {
  test.beforeEach(({ shop }) => shop.api('POST', '/v1/shift', { float: '100' }));

  test('is recorded once, however often it is tried while the till finds out', async ({ till, shop }) => {
    await loseAnswer(till, '/v1/shift/cash');
    await till.route('**/v1/lost-answers', (route) => route.abort());
    await cashOut(till);
    await expect(till.getByRole('dialog')).toContainText('the till is finding out');
    await till.keyboard.press('Enter');
    await till.keyboard.press('Escape');
    await cashOut(till);
    await expect(till.getByRole('dialog')).toContainText('Do not repeat it');
    await till.unroute('**/v1/lost-answers');
    await expect(till.getByText('The action that got no answer was recorded.')).toBeVisible();
    expect(await movements(shop)).toEqual(['-30.00']);
  });

  test('that never arrived says so, and can be done again', async ({ till, shop }) => {
    await till.route('**/v1/shift/cash', (route) => route.abort(), { times: 1 });
    await cashOut(till);
    await expect(till.getByRole('dialog')).toContainText('nothing was recorded');
    await till.keyboard.press('Enter');
    await expect(till.getByText('-€30.00')).toBeVisible();
    expect(await movements(shop)).toEqual(['-30.00']);
  });

  test('is found out about after a reload', async ({ till, shop }) => {
    await till.route('**/v1/shift/cash', (route) => route.fetch().then(() => till.reload()), { times: 1 });
    await cashOut(till);
    await expect(till.getByText('The action that got no answer was recorded.')).toBeVisible();
    expect(await movements(shop)).toEqual(['-30.00']);
  });
});

test('a card is charged once, and its sale still follows', async ({ till, shop }) => {
  await shop.api('PUT', '/v1/terminal', { kind: 'demo' });
  await scan(till, COFFEE);
  await startPayment(till);
  await expect(till.getByText(/goes to the terminal by itself/)).toBeVisible();
  await loseAnswer(till, '/v1/basket/charges');
  await till.keyboard.press('F8');
  await expect(till.getByRole('region', { name: 'Outcome' })).toContainText('Debit card €4.35');
  expect((await shop.api('GET', '/v1/demo-terminal/charges')).data).toMatchObject([{ amount: '4.35' }]);
});

test('a delivery and a scan are each booked once', async ({ till, shop }) => {
  await loseAnswer(till, '/v1/basket/lines');
  await scan(till, COFFEE);
  await expect(till.getByLabel('Basket')).toContainText('1 × €4.35');

  const stock = async () => Number((await shop.api('GET', '/v1/products?search=10001')).data[0].stock);
  const before = await stock();
  await open(till, 'Catalogue');
  await scan(till, COFFEE);
  await button(till, /Stock of Ground coffee/).click();
  await loseAnswer(till, '/v1/products/*/stock');
  await till.getByLabel('Quantity received').fill('24');
  await till.keyboard.press('Enter');
  await expect(till.getByRole('dialog')).toContainText(String(before + 24));
  expect([await stock(), (await shop.api('GET', '/v1/basket')).total]).toEqual([before + 24, '4.35']);
});

test('an approved refund needs no second PIN and is made once', async ({ till, shop }) => {
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toBeVisible();
  await shop.api('PUT', '/v1/staff', { name: 'Manager', role: 'manager', pin: '2468' });
  await shop.api('PUT', '/v1/staff', { name: 'Cashier', role: 'cashier', pin: '1357' });
  await till.getByLabel('Your PIN').pressSequentially('1357\n');
  await expect(till.getByRole('banner')).toContainText('Cashier');
  await scan(till, 'T1-000001');
  await button(till, 'Refund').click();
  await till.keyboard.type('1\n');
  await expect(till.getByLabel('Manager’s PIN')).toBeFocused();
  await loseAnswer(till, '/refunds');
  await till.keyboard.type('2468\n');
  await expect(till.getByLabel('Receipt', { exact: true })).toContainText('REFUND OF T1-000001');
  expect((await shop.api('GET', '/v1/transactions')).total).toBe(2);
});

test('a refund that was under way at a reload is shown, with what to hand back', async ({ till }) => {
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toBeVisible();
  await scan(till, 'T1-000001');
  await button(till, 'Refund').click();
  await till.route('**/refunds', (route) => route.fetch().then(() => till.reload()), { times: 1 });
  await till.keyboard.type('1\n');
  await expect(till.getByText('The customer gets €4.35 back in cash.')).toBeVisible();
});

test('a scan that did not count is named until it is made up for, through later scans and in Pay', async ({ till }) => {
  await till.route('**/v1/basket/lines', (route) => route.abort(), { times: 1 });
  await scan(till, COFFEE);
  await expect(till.getByRole('alert')).toContainText('nothing was recorded');
  await scan(till, LOAF);
  await expect(total(till)).toHaveText('€3.20');
  await expect(till.getByText(`Not in the basket: ${COFFEE}`)).toBeVisible();
  await startPayment(till);
  await expect(till.getByRole('dialog')).toContainText(`Not in the basket: ${COFFEE}`);
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€7.55');
  await expect(till.getByText('Not in the basket')).toBeHidden();
});

test('the next customer’s item does not join a basket whose payment never arrived', async ({ till }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await till.route('**/v1/basket/pay', (route) => scan(till, LOAF).then(() => route.abort()), { times: 1 });
  await till.keyboard.press('F8');
  await expect(till.getByText(/Nothing was sold/)).toBeVisible();
  await scan(till, '10003');
  await expect(till.getByRole('dialog')).toContainText('That was a scan');
  await till.keyboard.press('F8');
  await expect(till.getByLabel('Outcome')).toContainText('Paid €4.35');
  await expect(till.getByText(`Not in the basket: ${LOAF}`)).toBeVisible();
});

test('creating the first shop can be tried again, by whoever has the set-up code', async ({ fresh: page }) => {
  await button(page, 'Continue').click();
  await page.getByLabel('Shop name').fill('Kiosk');
  await page.getByRole('radio', { name: /Practice authority/ }).check();
  await page.getByRole('group', { name: 'Environment' }).getByRole('radio').check();
  await loseAnswer(page, '/setup');
  await button(page, 'Create the shop').click();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await page.getByLabel('Shop name').fill('Another');
  await button(page, 'Create the shop').click();
  await expect(page.getByRole('alert')).toContainText('There is a shop here already.');
  await page.getByLabel('Shop name').fill('Kiosk');
  await button(page, 'Create the shop').click();
  await expect(page.getByText('When the authority rejects a sale')).toBeVisible();
});

test('a part that was not recorded says so', async ({ till }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await till.keyboard.type('2');
  await expect(till.getByRole('dialog')).toContainText('€2.35');
  await till.route('**/v1/basket/tender', (route) => route.abort());
  await till.keyboard.press('F8');
  await expect(till.getByRole('alert')).toContainText('this payment is not recorded');
});

test('adding the first manager is said to be recorded, though it locks the till', async ({ till }) => {
  await visit(till, 'settings/staff');
  await till.getByLabel('Name').fill('Ana');
  await loseAnswer(till, '/v1/staff');
  await till.getByLabel(/^PIN/).pressSequentially('2468\n');
  await expect(till.getByLabel('Your PIN')).toBeVisible();
  await expect(till.getByText('The action that got no answer was recorded.')).toBeVisible();
});

test('a reload just after Card says that nothing was sold', async ({ till }) => {
  await scan(till, COFFEE);
  await startPayment(till);
  await expect(button(till, '€5.00')).toBeVisible();
  await till.route('**/v1/basket/tender', () => till.reload(), { times: 1 });
  await till.keyboard.press('F8');
  await expect(till.getByText(/Nothing was sold/)).toBeVisible();
});

test.describe('a payment that could not be worked out', () => {
  test.beforeEach(async ({ till }) => {
    await scan(till, COFFEE);
    await startPayment(till);
    await expect(button(till, '€5.00')).toBeVisible();
  });

  async function loseCard(till: Page) {
    await till.route('**/v1/basket/tender', (route) => route.abort(), { times: 1 });
    await till.keyboard.press('F8');
    await expect(till.getByRole('alert')).toContainText('this payment is not recorded');
  }

  test('is still told of after a reload, while Pay is open', async ({ till }) => {
    await loseCard(till);
    await till.reload();
    await expect(till.getByText(/Nothing was sold/)).toBeVisible();
  });

  test('is not brought up by a reload, once the cashier has read of it and left Pay', async ({ till }) => {
    await loseCard(till);
    await till.keyboard.press('Escape');
    await expect(till.getByRole('dialog')).toBeHidden();
    await till.reload();
    await expect(total(till)).toHaveText('€4.35');
    await scan(till, LOAF);
    await expect(total(till)).toHaveText('€7.55');
    await expect(till.getByText(/Nothing was sold|A payment got no answer/)).toBeHidden();
  });

  test('is told of at once, if the cashier left Pay before it failed', async ({ till }) => {
    const held = new Promise<Route>((resolve) => till.route('**/v1/basket/tender', resolve, { times: 1 }));
    await till.keyboard.press('F8');
    const tender = await held;
    await till.keyboard.press('Escape');
    await expect(till.getByRole('dialog')).toBeHidden();
    await tender.abort();
    await expect(till.getByText(/Nothing was sold/)).toBeVisible();
  });
});

async function clearBasket(till: Page) {
  await till.keyboard.press('F10');
  await button(till, 'Clear the basket').click();
  await expect(till.getByText('Take everything out of the basket?')).toBeVisible();
  await button(till, 'Clear the basket').click();
}

for (const [action, path, method, leave] of [
  ['parking', '/v1/parked-baskets', 'POST', (till: Page) => till.keyboard.press('F6')],
  ['clearing', '/v1/basket', 'DELETE', clearBasket],
] as const) {
  /** The first try never arrives, and must leave the warning standing. The second takes it away. */
  async function leaveTwice(till: Page, warning: Locator) {
    await expect(warning).toBeVisible();
    await till.route(`**${path}`, (route) => (route.request().method() === method ? route.abort() : route.fallback()));
    await leave(till);
    await expect(till.getByText(/action that got no answer did not count/).last()).toBeVisible();
    await expect(warning).toBeVisible();
    await till.unroute(`**${path}`);
    await till.keyboard.press('Escape');
    await leave(till);
    await expect(till.getByText('Ready for the next customer')).toBeVisible();
    await expect(warning).toBeHidden();
  }

  test(`a missed scan is named until ${action} the basket has counted`, async ({ till }) => {
    await till.route('**/v1/basket/lines', (route) => route.abort(), { times: 1 });
    await scan(till, COFFEE);
    await expect(till.getByRole('alert')).toContainText('nothing was recorded');
    await scan(till, LOAF);
    await expect(total(till)).toHaveText('€3.20');
    await leaveTwice(till, till.getByText(`Not in the basket: ${COFFEE}`));
  });

  test(`that nothing was sold is said until ${action} the basket has counted`, async ({ till }) => {
    await scan(till, COFFEE);
    await startPayment(till);
    await till.route('**/v1/basket/pay', (route) => route.abort(), { times: 1 });
    await till.keyboard.press('F8');
    await expect(till.getByText(/Nothing was sold/)).toBeVisible();
    await till.keyboard.press('Escape');
    await leaveTwice(till, till.getByText(/Nothing was sold/));
  });
}

test('a screen that could not be fetched says so, and comes when it is tried again', async ({ till }) => {
  await till.route('**/assets/later-screens-*', (route) => route.abort());
  await till.reload();
  await till.getByRole('link', { name: 'Reports' }).click();
  await expect(till.getByRole('main').getByRole('alert')).toBeVisible();
  await till.unroute('**/assets/later-screens-*');
  await till.getByRole('button', { name: 'Try again' }).click();
  await expect(till.getByRole('heading', { name: 'Reports' })).toBeVisible();
});

test('a server that is away at the start is named in words, however late the language comes', async ({ till }) => {
  await till.route('**/v1/**', (route) => route.abort());
  await till.route('**/assets/en-*', (route) => setTimeout(() => route.continue(), 300));
  await till.reload();
  await till.getByText(/lost the shop.s server/).waitFor();
  expect(await till.locator('body').innerText()).toContain('Sello cannot be reached');
});
