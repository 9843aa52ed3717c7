import { expect, type Locator, type Page } from '@playwright/test';
import { checkScreen } from './check';
import { keepPace } from './hands';
import { button, fillIn, headline, open, saved, scan, startPayment, test, visit } from './support';
import { wordsIn } from './words';

const [TEA, TEA_BOX, JAM, NEW_SALT] = ['4006381333931', '14006381333938', '9524100000117', '9524100000285'];

/** In a category of their own: tea at 2.20 with ten on the shelf at 1.00, jam at 5.50, and ham at 22.00 a kilo. */
async function addGoods(shop) {
  const add = (more: object) => shop.api('POST', '/v1/products', { tax_percent: '10', category: 'Corner', ...more });
  const tea = await add({ sku: 'TEA', name: 'Green tea', price: '2.20', barcodes: [TEA] });
  await shop.api('POST', `/v1/products/${tea.id}/barcodes`, { barcode: TEA_BOX, units: 12 });
  await add({ sku: 'JAM', name: 'Quince jam', price: '5.50', barcodes: [JAM] });
  await add({ sku: 'HAM', name: 'Acorn ham', price: '22.00', by_weight: true });
  await shop.api('POST', '/v1/goods-receipts', { items: [{ sku: 'TEA', quantity: '10', unit_cost: '1.00' }] });
}

const line = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Goods' }).getByRole('listitem').filter({ hasText: name });
const row = (within: Page | Locator, name: string) => within.getByRole('row', { name });
const tab = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();
const exactly = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const upload = (page: Page, content: string) =>
  page
    .getByLabel(/^Choose .* file$/)
    .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });

async function typeInto(field: Locator, text: string) {
  await field.click();
  await field.page().keyboard.type(text);
}

async function sell(page: Page, ...codes: string[]) {
  for (const code of codes) await scan(page, code);
  await startPayment(page);
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Outcome')).toContainText('T1-');
}

test('goods are received by scanner, sold and counted, and stock, value and margin are as worked out here', async ({
  till,
  shop,
  context,
}) => {
  await addGoods(shop);
  await open(till, 'Stock');
  await button(till, 'New delivery').click();
  await till.getByRole('combobox', { name: 'Supplier' }).selectOption('Demo Wholesale');
  await button(till, 'Start scanning').click();
  await expect(till.getByText('Scan the first item')).toBeVisible();

  // Two boxes of tea and six more at 1.40, eight jars at 3.00, and 2.5 kg of ham at 12.00: 42 + 24 + 30.
  await scan(till, TEA_BOX);
  await scan(till, TEA_BOX);
  await till.keyboard.type('6*');
  await scan(till, TEA);
  await expect(line(till, 'Green tea').getByLabel('Quantity')).toHaveValue('30');
  await typeInto(line(till, 'Green tea').getByLabel('Unit cost'), '1,40');
  // The next scan comes with the cost still unsaved, and the focus in its field.
  await scan(till, JAM);
  await typeInto(line(till, 'Quince jam').getByLabel('Quantity'), '8');
  await till.keyboard.press('Tab');
  await till.keyboard.type('3\n');
  await typeInto(till.getByLabel('Scan or type a product'), 'acorn\n');
  await expect(till.getByRole('dialog')).toContainText('Enter the weight of Acorn ham.');
  await till.keyboard.type('2.5\n');
  await expect(line(till, 'Acorn ham')).toBeVisible();
  await expect(line(till, 'Quince jam')).toContainText('€24.00');

  await till.reload();
  await typeInto(line(till, 'Acorn ham').getByLabel('Cost per kg'), '12');
  await checkScreen(till, 'delivery', 'Cost so far €1.00');
  await exactly(till, 'Receive').click();
  await expect(till.getByRole('dialog')).toContainText('3 lines · €96.00');
  await button(till, 'Add to the stock').click();

  // Tea now costs (10 × 1.00 + 30 × 1.40) ÷ 40 = 1.30. Keeping its margin of half takes 2.60, or 2.86 with tax.
  await checkScreen(till, 'received', 'At €2.20, the margin went from 50% to 35%.');
  await button(till, 'Sell at €2.86').click();
  await expect(till.getByText('The margin fell')).toHaveCount(0);

  const counter = await context.newPage();
  await keepPace(counter);
  await counter.goto(shop.url);
  await expect(button(counter, /Baguette/)).toBeVisible();
  await sell(counter, TEA, TEA, JAM);

  // Of 38 teas, 36 are found on two shelves. All 7 jars are there. Then one more of each is sold.
  await visit(till, 'stock/stocktakes');
  await button(till, 'New stocktake').click();
  await till.getByLabel('What to count').selectOption('Corner');
  await button(till, 'Start counting').click();
  await expect(till.getByText('Nothing is counted')).toBeVisible();
  await scan(till, TEA_BOX);
  await scan(till, JAM);
  await expect(till.getByLabel('Last counted')).toContainText('Quince jam');
  await typeInto(till.getByLabel('How many here?'), '7');
  await scan(till, TEA);
  await expect(till.getByLabel('Last counted')).toContainText('13 counted in all');
  await typeInto(till.getByLabel('How many here?'), '24\n');
  await checkScreen(till, 'counting', '36 counted in all');
  await sell(counter, TEA, JAM);

  await exactly(till, 'Not counted').click();
  await button(till, 'Acorn ham').click();
  await till.keyboard.type('2.4\n');
  await checkScreen(till, 'uncounted', 'Everything is counted');
  await exactly(till, 'Review').click();
  await expect(headline(till, 'Short')).toContainText('-€3.80');
  await expect(row(till, 'Green tea').getByRole('cell')).toContainText(['38', '36', '-2', '-€2.60']);
  await till.getByLabel('Why Green tea is short').selectOption('Theft');
  await checkScreen(till, 'review', 'Acorn ham');
  await exactly(till, 'Apply').click();
  await button(till, 'Correct the stock').click();
  await expect(till.getByText('The stock is corrected.')).toBeVisible();

  const { data } = await shop.api('GET', '/v1/products?category=Corner');
  expect(data.map(({ sku, stock, cost }) => `${sku} ${stock} ${cost}`)).toEqual([
    'HAM 2.4 12.00',
    'TEA 35 1.30',
    'JAM 6 3.00',
  ]);
  // 28.80 + 45.50 + 18.00 at cost, and 52.80 + 100.10 + 33.00 on the shelf.
  await visit(till, 'stock/value');
  await expect(row(till, 'Corner').getByRole('cell')).toHaveText(['3', '€92.30', '€185.90']);
  await checkScreen(till, 'value');

  // Three teas and two jars took 8.58 + 11.00, or 17.80 before tax, and cost 3.90 + 6.00.
  await open(till, 'Reports');
  await expect(headline(till, 'Margin')).toContainText(/€7\.90\s*44\.4%/);
  await expect(headline(till, 'Average basket')).toContainText('€9.79');
  await expect(row(till, 'Green tea').getByRole('cell')).toHaveText(['€7.80', '€3.90', '€3.90', '50%']);
  await expect(till.getByRole('region', { name: 'Losses, at cost' })).toContainText(/Theft\s*€2\.60/);
  await checkScreen(till, 'margins');
});

test('a scan that is not recorded stays in sight, and a new barcode becomes a product', async ({ till, shop }) => {
  await addGoods(shop);
  await open(till, 'Stock');
  await expect(button(till, 'New delivery')).toBeVisible();
  await scan(till, TEA);
  await expect(till.getByText('That scan was not recorded.')).toBeVisible();
  const { id } = await shop.api('POST', '/v1/goods-receipts', { draft: true });
  await visit(till, `stock/deliveries/${id}`);
  await expect(till.getByText('Scan the first item')).toBeVisible();
  for (const code of [NEW_SALT, NEW_SALT, TEA]) await scan(till, code);
  await expect(line(till, 'Green tea')).toBeVisible();
  await till.reload();
  await expect(till.getByRole('alert')).toContainText('2 items were not recorded.');

  await button(till, 'Add it').first().click();
  await fillIn(till, 'Sea salt', '1.10', '10');
  await expect(line(till, 'Sea salt').getByLabel('Quantity')).toHaveValue('2');

  await typeInto(line(till, 'Sea salt').getByLabel('Unit cost'), 'cheap');
  await till.getByLabel('Scan or type a product').click();
  await exactly(till, 'Receive').click();
  await expect(line(till, 'Sea salt').getByLabel('Unit cost')).toBeFocused();
  await till.keyboard.type('0.5');
  await exactly(till, 'Receive').click();
  await expect(till.getByRole('dialog')).toContainText('One line has no cost.');
  await shop.api('POST', `/v1/goods-receipts/${id}/lines`, { sku: 'JAM' });
  await button(till, 'Add to the stock').click();
  await expect(till.getByRole('dialog')).toContainText(/3 lines.*changed meanwhile/s);
  await button(till, 'Add to the stock').click();

  await tab(till, 'Labels');
  await checkScreen(till, 'labels', '3 labels');
  expect((await saved(till, 'Save PDF')).bytes.toString('latin1')).toMatch(/^%PDF/);
});

test('a supplier’s file is settled line by line', async ({ till, shop }) => {
  await addGoods(shop);
  await open(till, 'Stock');
  await button(till, 'New delivery').click();
  await button(till, 'New supplier').click();
  await till.keyboard.type('Tea Traders\n');
  await expect(till.getByRole('dialog')).toHaveCount(1);
  await upload(till, 'Code,Description,Unit,Qty,Price\nX1,TEA GRN 20S,case,2,12.00\nX2,SALT FINE,each,5,0.50');
  await button(till, 'Read the file').click();
  await checkScreen(till, 'unsettled', '2 lines lack their product or their units.');

  await line(till, 'TEA GRN').getByRole('button', { name: 'Which product is it?' }).click();
  await scan(till, TEA_BOX);
  await checkScreen(till, 'match', 'Green tea');
  await expect(till.getByLabel('Units that you sell in each CASE')).toHaveValue('12');
  await exactly(till, 'Save').click();
  await expect(line(till, 'Green tea').getByLabel('Quantity')).toHaveValue('24');
  await button(till, 'Add one new product').click();
  await fillIn(till, '100', '10');
  await expect(till.getByText(/lacks? .* units/)).toHaveCount(0);
  await exactly(till, 'Receive').click();
  await button(till, 'Add to the stock').click();
  await expect(till.getByRole('heading', { level: 1 })).toHaveText('Tea Traders');
  await expect(row(till, 'Total')).toContainText('€26.50');
  expect((await shop.api('GET', '/v1/products?search=salt+fine')).data).toMatchObject([{ price: '1.10', stock: '5' }]);

  await visit(till, 'stock/reorder');
  await checkScreen(till, 'reorder', 'Sold in 14 days');
  await visit(till, 'stock/suppliers');
  await checkScreen(till, 'suppliers', 'Tea Traders');
});

test('a number after a scan is its quantity, and a scan that the network drops is sent again', async ({
  till,
  shop,
}) => {
  await addGoods(shop);
  const { id } = await shop.api('POST', '/v1/stocktakes', {});
  await visit(till, `stock/stocktakes/${id}`);
  await expect(till.getByText('Nothing is counted')).toBeVisible();
  await scan(till, TEA);
  await till.keyboard.type('38');
  await scan(till, JAM);
  await till.keyboard.type('4\n');
  await expect(till.getByLabel('Last counted')).toContainText('4 counted in all');
  await till.route('**/counts', (route) => route.abort(), { times: 1 });
  await scan(till, JAM);
  await scan(till, JAM);
  await expect(till.getByRole('list', { name: 'Counts' }).getByRole('listitem')).toHaveText([
    /Quince jam.* 6$/s,
    /Green tea.* 38$/s,
  ]);
  await expect(till.getByRole('alert')).toHaveCount(0);
});

test('a cost that is far from the usual one is pointed out before it is received', async ({ till, shop }) => {
  await addGoods(shop);
  const { id } = await shop.api('POST', '/v1/goods-receipts', {
    draft: true,
    items: [{ sku: 'TEA', unit_cost: '87' }],
  });
  await visit(till, `stock/deliveries/${id}`);
  await exactly(till, 'Receive').click();
  await expect(till.getByRole('dialog')).toContainText(/Unusual cost\s*Green tea: €87\.00/);
  await till.keyboard.press('Escape');
  // A pause in the typing saves it.
  await typeInto(line(till, 'Green tea').getByLabel('Unit cost'), '0.87');
  await expect(till.getByText('Unusual cost')).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a cashier counts in Portuguese, and sees no cost and no stock on record', async ({ till, shop }) => {
    const t = wordsIn('pt-BR');
    await addGoods(shop);
    await shop.api('POST', '/v1/stocktakes', {});
    await shop.api('PATCH', '/v1/shop', { language: 'pt-BR' });
    await shop.api('PUT', '/v1/staff', { name: 'Manager', role: 'manager', pin: '2468' });
    await shop.api('PUT', '/v1/staff', { name: 'Cashier', role: 'cashier', pin: '1357' });
    await expect(till.getByText(t('staff-your-pin'))).toBeVisible();
    await till.keyboard.type('1357\n');
    await till.getByRole('link', { name: t('nav-stock') }).click();
    await till.getByRole('link', { name: t('stocktake-whole-shop') }).click();
    await expect(till.getByText(t('stocktake-nothing'))).toBeVisible();
    await scan(till, TEA);
    await checkScreen(till, 'counting', t('stocktake-counted-products', { count: 1 }));
    await expect(till.getByRole('main')).not.toContainText(/€|Conferir/);
  });
});
