import { expect, type Route } from '@playwright/test';
import { checkScreen } from './check';
import { button, COFFEE, scan, test, total } from './support';

test.use({ hasTouch: true });

test('a scanned sale paid in cash takes two touches, and its scans do not load the shelf again', async ({ till }) => {
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€4.35');
  const loads: string[] = [];
  till.on('request', (request) => /products|favourites/.test(request.url()) && loads.push(request.url()));
  for (const sum of ['€8.70', '€13.05']) {
    await scan(till, COFFEE);
    await expect(total(till)).toHaveText(sum);
  }
  expect(loads).toEqual([]);

  for (const name of [/^Pay/, 'Exact cash']) await button(till, name).tap();
  await expect(till.getByLabel('Outcome')).toContainText('Change due €0.00');
  await expect(till.getByRole('dialog')).toHaveCount(0);
  await scan(till, COFFEE);
  await expect(total(till)).toHaveText('€4.35');
});

test('the last of thirty categories, the last of its products and each variant are in reach', async ({
  till,
  shop,
}) => {
  const [dialog, tiles] = [till.getByRole('dialog'), till.getByLabel('Products')];
  const add = (name: string, category: string, more = {}) =>
    shop.api('POST', '/v1/products', { name, category, price: '10', tax_percent: '21', ...more });
  await Promise.all(Array.from({ length: 29 }, (_, at) => add(`Sample ${at}`, `Department ${at}`)));
  await Promise.all(Array.from({ length: 100 }, (_, at) => add(`Sock ${at}`, 'Workwear')));
  const vest = await add('Vest', 'Workwear', { tracks_stock: true });
  const { data: variants } = await shop.api('POST', `/v1/products/${vest.id}/variants`, {
    options: [
      { name: 'Size', values: ['XS', 'S', 'M', 'L', 'XL', 'XXL'] },
      { name: 'Colour', values: ['White', 'Black', 'Navy', 'Moss'] },
    ],
  });
  const navyM = variants.find(({ options }) => options.Size === 'M' && options.Colour === 'Navy');
  await shop.api('POST', `/v1/products/${navyM.id}/stock`, { kind: 'count', quantity: '5' });

  await button(till, 'All categories').tap();
  await expect(dialog.getByRole('button', { name: 'Workwear' })).toBeInViewport({ ratio: 1 });
  await dialog.getByRole('button', { name: 'Workwear' }).tap();
  await button(till, 'Show more (1)').tap();
  await expect(tiles.getByRole('button')).toHaveCount(101);
  await button(till, /^Vest.*Stock 5/).tap();
  await expect(dialog.getByRole('button', { name: /Stock|Sold out/ })).toHaveCount(24);
  await checkScreen(till, 'variants');
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await till.keyboard.press(key);
  await expect(button(till, 'Navy M Stock 5')).toBeFocused();
  await till.keyboard.press('Enter');
  await expect(till.getByLabel('Basket')).toContainText(navyM.name);

  for (const name of [/^Pay/, 'Exact cash', /Next sale/]) await button(till, name).tap();
  await expect(button(till, 'Favourites')).toHaveAttribute('aria-pressed', 'true');
  await till.keyboard.type('vest');
  await expect(button(till, /^Vest.*Stock 4/)).toBeVisible();
  await shop.api('POST', '/v1/transactions', {
    items: [{ sku: navyM.sku }],
    payments: [{ method: 'card', amount: '10.00' }],
  });
  await expect(button(till, /^Vest.*Stock 3/), 'a sale elsewhere shows too').toBeVisible();
});

test('a picker keeps its item and its quantity, whatever is scanned or pressed behind it', async ({ till }) => {
  const [LATTE, T_SHIRT, ONE_SIZE] = ['10042', '10046', '10047'];
  await scan(till, `2*${T_SHIRT}`);
  await expect(till.getByRole('dialog', { name: /T-shirt/ })).toBeVisible();
  await scan(till, ONE_SIZE);
  await expect(till.getByLabel('Basket')).toContainText(/T-shirt[^]*2 × /);

  const held = new Promise<Route>((hold) => void till.route('**/v1/basket/lines', hold, { times: 1 }));
  await scan(till, LATTE);
  const latte = await held;
  await scan(till, T_SHIRT);
  await till.keyboard.press('F9');
  await latte.continue();
  await expect(till.getByRole('alert')).toContainText('T-shirt');
  await expect(till.getByRole('dialog')).toHaveAccessibleName('Latte');
});
