import { expect, type Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkScreen } from './check';
import { button, COFFEE, saved, test, visit } from './support';

async function search(page: Page, words: string) {
  // Behind a dialog that is still saving, `fill` types nothing and does not wait.
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.getByRole('searchbox', { name: 'Name, SKU or barcode' }).fill(words);
}

const rows = (page: Page) => page.locator('tbody tr');
const importButton = (page: Page) => page.getByRole('button', { name: 'Import', exact: true });
const choose = (page: Page, name: string, content: string | Buffer) =>
  page
    .getByLabel(/^Choose .* file$/)
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

const UNTIDY = [
  'Name;Barcode;Price;Shelf;Supplier',
  'Quince paste;9.5241E+12;10,00;Preserves;Acme',
  'Fig jam;;2,00;Preserves;Acme',
].join('\n');

test('a file’s problems are put right on the screen, and then it imports', async ({ till, shop, data }) => {
  await visit(till, 'catalogue/import');
  // By its path, since Playwright takes many seconds to pass so large a buffer.
  writeFileSync(join(data, 'huge.csv'), Buffer.alloc((32 << 20) + 1));
  await till.getByLabel(/^Choose .* file$/).setInputFiles(join(data, 'huge.csv'));
  await expect(till.getByRole('alert')).toContainText('larger than 32 MB');
  await choose(till, 'empty.csv', '');
  await expect(till.getByRole('alert')).toContainText('The file is empty.');

  await choose(till, 'list.csv', UNTIDY);
  await expect(till.getByText('Row 2:').first()).toBeVisible();
  await expect(importButton(till)).toBeDisabled();
  await button(till, 'Ignore this column').click();
  await till.getByLabel('Tax rate for rows without one').fill('10');
  await till.getByRole('radio', { name: /before tax/ }).check();
  await till.getByText('1 other column').click();
  await till.getByLabel('Shelf').selectOption('Category');
  await expect(till.getByRole('listitem').filter({ hasText: 'Quince paste' })).toContainText(/€11\.00.*Preserves/);
  await importButton(till).click();
  await button(till, 'Done').click();

  await till.getByLabel('Category').selectOption('Preserves');
  await expect(rows(till)).toHaveText([/Fig jam.*€2\.20/, /Quince paste/]);
  expect((await shop.api('GET', '/v1/products?search=quince')).data).toMatchObject([
    { barcodes: [], tax_percent: '10' },
  ]);

  await visit(till, 'catalogue/import');
  await choose(till, 'prices.csv', 'Name,Price\nFig jam,2.50');
  await expect(till.getByText('€2.20 → €2.50')).toBeVisible();
});

test('a doubtful price is asked about, and bad rows are mended or skipped and handed back', async ({ till, shop }) => {
  await visit(till, 'catalogue/import');
  const rows = [
    'Nombre;Precio 1;Precio 2;IVA',
    'BEBIDAS;;;',
    'Horchata;1,00;1,20;10',
    'Mosto;2,00;caro;10',
    'Sidra;3,00;?;21',
  ];
  await choose(till, 'lista.csv', rows.join('\n'));
  await checkScreen(till, 'question', 'Which column is the selling price?');
  await expect(importButton(till)).toBeDisabled();
  await till.getByRole('radio', { name: 'Precio 2' }).check();
  await checkScreen(till, 'problems', 'Skip the 2 bad rows');
  await till.getByLabel('Row 4, Precio 2').fill('2,40');
  await till.keyboard.press('Enter');
  await till.getByLabel('Skip the bad row').check();
  await checkScreen(till, 'skipped', '2 rows are skipped');
  await importButton(till).click();
  expect((await saved(till, 'Save the skipped rows')).bytes.toString()).toMatch(/Precio 2.*\n.*Sidra.*\n$/s);
  expect((await shop.api('GET', '/v1/products?search=mosto')).data).toMatchObject([{ price: '2.40' }]);
});

test('both exports import back unchanged', async ({ till }) => {
  for (const [format, name] of [
    ['CSV file', 'catalogue.csv'],
    ['Excel workbook', 'catalogue.xlsx'],
  ]) {
    await visit(till, 'catalogue');
    await button(till, 'Export').click();
    const file = await saved(till, format);
    expect(file.name).toBe(name);
    await till.getByRole('link', { name: 'Import a file' }).click();
    await choose(till, file.name, file.bytes);
    await expect(till.getByText('The catalogue already matches this file.')).toBeVisible();
  }
});

test('a product is added, stocked, counted and archived', async ({ till }) => {
  await visit(till, 'catalogue');
  await button(till, 'Add product').click();
  const dialog = till.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Quince paste');
  await dialog.getByLabel('Price with tax').fill('3.20');
  await dialog.getByLabel('Tax rate').fill('10');
  await dialog.getByLabel('Low-stock level').fill('5');
  await dialog.getByLabel('Unit cost').fill('1.4575');
  await dialog.getByRole('combobox', { name: 'Supplier' }).selectOption('Demo Farms');
  await expect(dialog.getByLabel('Tax profile')).toHaveCount(0);
  await dialog.getByLabel('Barcodes').pressSequentially(`${COFFEE}\n111222\n333444`);
  await button(till, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('already has the barcode');
  await button(till, `Remove barcode ${COFFEE}`).click();
  await button(till, 'Save').click();
  await search(till, '333444');
  await expect(rows(till)).toHaveText([/Quince paste.*111222 · 333444.*€3\.20.*Low/]);

  await button(till, 'Stock of Quince paste').click();
  for (const [kind, quantity, stock] of [
    ['Goods received', '12', '12'],
    ['Adjustment', '-2', '10'],
    ['Count', '9', '9'],
    ['Loss', '3', '6'],
  ]) {
    await dialog.getByRole('button', { name: kind }).click();
    await dialog.getByRole('textbox').first().fill(quantity);
    await button(till, 'Record').click();
    await expect(dialog.getByText('In stock now').locator('..')).toHaveText(`In stock now ${stock}`);
  }
  await expect(dialog.getByRole('listitem')).toHaveText([
    /Loss · Damaged.*-3/,
    /Count.*-1/,
    /Adjustment.*-2/,
    /Goods received.*\+12/,
  ]);
  await till.keyboard.press('Escape');
  await expect(rows(till)).not.toContainText('Low');

  await button(till, /^Quince paste/).click();
  await expect(dialog.getByLabel('Unit cost')).toHaveValue('1.4575');
  await expect(dialog.locator('option:checked')).toHaveText('Demo Farms');
  await dialog.getByLabel('Archived').check();
  await button(till, 'Save').click();
  await expect(till.getByText('No product matches')).toBeVisible();
  await button(till, 'Archived').click();
  await expect(rows(till)).toHaveText([/Quince paste/]);
});

test('categories merge, and a tax rate changes for all its products', async ({ till, shop }) => {
  for (const category of ['Jams', 'Preserves'])
    await shop.api('POST', '/v1/products', { name: `One of ${category}`, category, price: '1', tax_percent: '7' });
  const line = (text: string) => till.getByRole('listitem').filter({ hasText: text });
  await visit(till, 'catalogue/categories');
  await line('Jams').getByRole('button').click();
  await till.getByLabel('New name').fill('Preserves');
  await expect(till.getByText('Its products will join Preserves.')).toBeVisible();
  await button(till, 'Change 1 product').click();
  await expect(line('Preserves')).toContainText('2 products');

  await till.getByRole('link', { name: 'Tax rates' }).click();
  await line('7%').getByRole('button').click();
  await till.getByLabel('New rate').fill('7.5');
  await button(till, 'Change 2 products').click();
  await expect(line('7.5%')).toContainText('2 products');
});

test('where the regime has tax profiles, a product without one is flagged until it gets one', async ({ till }) => {
  await till.route('**/v1/regime', async (route) => {
    const field = { name: 'title', label: 'Title', kind: 'text', help: '', required: true, choices: [] };
    const form = { name: 'profiles', title: 'Profiles', help: '', is_list: true, fields: [field] };
    const regime = await (await route.fetch()).json();
    await route.fulfill({
      json: { ...regime, product_form: 'profiles', forms: [form], settings: { profiles: [{ title: 'Food' }] } },
    });
  });
  await visit(till, 'catalogue');
  await expect(rows(till).first()).toContainText('No tax profile');
  await till.getByRole('link', { name: 'Categories' }).click();
  await till
    .getByRole('listitem')
    .filter({ hasText: 'Bakery' })
    .getByRole('button', { name: 'Set tax profile' })
    .click();
  await till.getByLabel('Tax profile').selectOption('Food');
  await button(till, /^Change \d+ product/).click();
  await expect(till.getByRole('dialog')).toHaveCount(0);
  await till.getByRole('link', { name: 'Products' }).click();
  await expect(rows(till).first()).not.toContainText('No tax profile');
});

test('a search starts at the first page, and a late answer does not replace a newer one', async ({ till }) => {
  await visit(till, 'catalogue');
  await button(till, 'Next').click();
  await expect(till.getByText(/^26–/)).toBeVisible();
  const held = till.waitForRequest(/search=coffee/);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await till.route(/search=coffee/, (route) => released.then(() => route.continue()));
  await search(till, 'coffee');
  const request = await held;
  await search(till, 'baguette');
  await expect(rows(till)).toHaveText([/Baguette/]);
  release();
  await (await request.response())?.finished();
  await till.evaluate(() => new Promise(requestAnimationFrame));
  await expect(rows(till)).toHaveText([/Baguette/]);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the ${colorScheme} catalogue is accessible, fits 1024×768 and has 44 px targets`, async ({ till }) => {
    await till.emulateMedia({ colorScheme });
    await visit(till, 'catalogue');
    await expect(rows(till)).toHaveCount(25);
    await checkScreen(till, 'products');
    for (const [screen, name] of [
      ['product', /^Baguette/],
      ['stock', /^Stock of/],
    ] as const) {
      await button(till, name).first().click();
      await checkScreen(till, screen);
      await till.keyboard.press('Escape');
    }
    await visit(till, 'catalogue/categories');
    await checkScreen(till, 'categories');
    await visit(till, 'catalogue/import');
    await checkScreen(till, 'choose');
    await choose(till, 'list.csv', UNTIDY);
    await expect(button(till, 'Ignore this column')).toBeVisible();
    await checkScreen(till, 'review');
  });
}
