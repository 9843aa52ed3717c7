import { expect } from '@playwright/test';
import { checkScreen } from './check';
import { keepPace } from './hands';
import { button, COFFEE, open, scan, sellCoffee, startPayment, test, total } from './support';

test('two paired tills sell the same product at once, until one is revoked', async ({ till, shop, browser }) => {
  const stock = async () => Number((await shop.api('GET', '/v1/products?search=Ground coffee')).data[0].stock);
  const before = await stock();

  await till.goto(`${shop.url}/#/settings/tills`);
  await till.getByLabel('Name').fill('Garden');
  await button(till, 'Add a till').click();
  await till.getByRole('listitem').filter({ hasText: 'Garden' }).getByRole('button', { name: 'Edit' }).click();
  await till.getByRole('dialog').getByLabel('Name').fill('Terrace');
  await till.keyboard.press('Enter');
  const terrace = till.getByRole('listitem').filter({ hasText: 'Terrace' });
  await terrace.getByRole('button', { name: 'Pair a device' }).click();
  await checkScreen(till, 'pairing', 'It works once');
  const code = await till.getByLabel('Pairing code').innerText();
  await button(till, 'Done').click();

  const other = await (await browser.newContext()).newPage();
  await keepPace(other);
  await other.goto(shop.url);
  await checkScreen(other, 'unpaired', 'Pairing code, link or API key');
  await other.getByLabel('Pairing code').fill(code.toLowerCase());
  await button(other, 'Sign in').click();
  await expect(other.getByRole('banner')).toContainText('Terrace');

  await open(till, 'Sell');
  for (const round of [1, 2]) {
    for (const page of [till, other]) {
      await scan(page, COFFEE);
      await startPayment(page);
    }
    await Promise.all([till, other].map((page) => page.keyboard.press('Enter')));
    await expect(till.getByLabel('Outcome')).toContainText(`T1-00000${round}`);
    await expect(other.getByLabel('Outcome')).toContainText(`T2-00000${round}`);
  }
  expect(await stock()).toBe(before - 4);
  expect((await shop.api('GET', '/v1/demo-authority/documents')).data).toHaveLength(4);

  await till.goto(`${shop.url}/#/settings/tills`);
  await terrace.getByRole('button', { name: 'Revoke' }).click();
  await till.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(other.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await other.context().close();
});

for (const arrives of [true, false]) {
  test(`a till that loses the server learns that its payment ${arrives ? 'went through' : 'never arrived'}`, async ({
    till,
    shop,
  }) => {
    let state: 'connected' | 'cut' | 'back' = 'connected';
    await till.route('**/v1/**', async (route) => {
      if (state === 'connected' && route.request().url().endsWith('/basket/pay')) {
        state = 'cut';
        if (arrives) await route.fetch();
      }
      await (state === 'cut' ? route.abort() : route.continue());
    });
    await sellCoffee(till);
    await checkScreen(till, 'in-doubt', /Do not ring it up again/);
    await till.reload();
    await checkScreen(till, 'lost', /has lost the shop’s server/);

    state = 'back';
    if (arrives) {
      await expect(till.getByLabel('Outcome')).toContainText(/€0.65[^]*T1-000001/);
    } else {
      await checkScreen(till, 'not-sold', /Nothing was sold/);
      await expect(total(till)).toHaveText('€4.35');
    }
    expect((await shop.api('GET', '/v1/transactions')).total).toBe(arrives ? 1 : 0);
  });
}

test('a product with an open price asks for it, and a transfer pays for it', async ({ till, shop }) => {
  await shop.api('POST', '/v1/products', {
    name: 'Flowers',
    open_price: true,
    tax_percent: 10,
    barcodes: ['4006381333931'],
  });
  await scan(till, '4006381333931');
  await till.getByLabel('Price', { exact: true }).fill('12.50');
  await till.keyboard.press('Enter');
  await expect(total(till)).toHaveText('€12.50');
  await startPayment(till);
  await button(till, 'Transfer').click();
  await expect(till.getByLabel('Outcome')).toContainText('Transfer €12.50');
});
