// A manager sets up what a shop sells, and the till then sells it that way.

import { expect, type Page } from '@playwright/test';
import { checkScreen } from './check';
import { button, COFFEE, scan, test, visit } from './support';

const dialog = (page: Page) => page.getByRole('dialog');
const row = (page: Page, text: string) => page.getByRole('listitem').filter({ hasText: text });

async function save(page: Page) {
  await dialog(page).getByRole('button', { name: 'Save' }).click();
  await expect(dialog(page)).toHaveCount(0);
}

test('a new product gets a picture and a grid of variants, and stays one row of the list', async ({ till, shop }) => {
  await visit(till, 'catalogue');
  const picture = { name: 'smock.png', mimeType: 'image/png', buffer: await button(till, 'Export').screenshot() };
  await button(till, 'Add product').click();
  await dialog(till).getByLabel('Name').fill('Smock');
  await till.getByLabel('Price with tax').fill('20');
  await till.getByLabel('Tax rate').fill('21');
  await till.locator('[type=file]').setInputFiles(picture);
  await expect(button(till, 'Remove picture')).toBeVisible();
  await button(till, 'Sizes and colours').click();

  await button(till, 'Add variants').click();
  await till.getByLabel('Option 1', { exact: true }).fill('Size');
  await till.getByLabel('Values of option 1').fill('37,5\n38,39');
  await till.getByLabel('Option 2', { exact: true }).fill('Colour');
  await till.getByLabel('Values of option 2').fill('Red, Blue');
  await expect(till.getByText('6 new variants')).toBeVisible();
  await button(till, 'Make the variants').click();
  await expect(dialog(till)).toHaveCount(0);

  await till.getByLabel('Barcode of 37,5 / Red').focus();
  await scan(till, 'SMOCK-0001');
  await scan(till, COFFEE);
  await till.getByLabel('Price of 37,5 / Red').fill('22.50');
  await till.getByLabel('Stock of 37,5 / Red').fill('4');
  await visit(till, 'sell');
  await expect(till.getByLabel('Basket')).toBeVisible();
  await till.goBack();
  await expect(till.getByText('2 variants are not saved yet.')).toBeVisible();
  await button(till, 'Save').click();
  await expect(till.getByRole('alert')).toContainText(/Saving stopped at Smock.*Blue.*already has the barcode/);
  await checkScreen(till, 'variants', '1 variant is not saved yet.');
  await till.getByLabel('Barcode of 37,5 / Blue').fill('SMOCK-0002');
  await button(till, 'Save').click();
  await expect(till.getByText('Saved.', { exact: true })).toBeVisible();
  expect((await shop.api('GET', '/v1/products?search=SMOCK-0001')).data).toMatchObject([
    { options: { Size: '37,5', Colour: 'Red' }, price: '22.50', stock: '4' },
  ]);

  await till.getByRole('link', { name: 'Back to the catalogue' }).click();
  await till.getByRole('searchbox').fill('smock');
  await expect(till.locator('tbody tr')).toHaveText([/Smock.*6 variants\s*4/]);
  await expect(till.locator('tbody canvas')).toBeVisible();
});

test('a pack, extras, an offer and a scale layout that are set up on screen price the basket', async ({
  till,
  shop,
}) => {
  const add = (product: object) => shop.api('POST', '/v1/products', { tax_percent: '10', ...product });
  await add({ name: 'Kvass', price: '2.00', category: 'Brews' });
  await add({ name: 'Halva', price: '22.49', sku: '149', by_weight: true });
  await till.emulateMedia({ colorScheme: 'dark' });

  await visit(till, 'catalogue');
  await till.getByRole('searchbox').fill('kvass');
  await button(till, /^Kvass/).click();
  await till.getByLabel('Barcodes').focus();
  await scan(till, 'KVASS-0006');
  await till.getByLabel('Units it stands for').fill('6');
  await save(till);

  await visit(till, 'catalogue/extras');
  await button(till, 'Add a set of extras').click();
  await dialog(till).getByLabel('Name').fill('Garnish');
  await till.getByLabel('Choice 1', { exact: true }).fill('Mint');
  await till.getByLabel('Price of choice 1').fill('0.30');
  await till.getByLabel('Add one product').pressSequentially('kvass\n');
  await expect(button(till, 'Remove Kvass')).toBeVisible();
  await checkScreen(till, 'extras');
  await save(till);
  await expect(row(till, 'Garnish')).toContainText(/optional, up to 1.*Mint \+€0\.30.*For Kvass/);

  await visit(till, 'catalogue/offers');
  await button(till, 'Add an offer').click();
  await till.getByLabel('Name on the receipt').fill('Brew week');
  await till.getByLabel('Add a whole category').selectOption('Brews');
  await till.getByRole('checkbox', { name: 'Starts on a date' }).check();
  await checkScreen(till, 'offer');
  await save(till);
  await expect(row(till, 'Brew week')).toContainText(/3 for the price of 2 on all of Brews, starting .*On now/);

  await visit(till, 'settings/scales');
  await button(till, 'Add a layout').click();
  await till.getByRole('radio', { name: /Toledo/ }).check();
  await button(till, 'Use this layout').click();
  await scan(till, '2014900002840');
  await checkScreen(till, 'scales', 'The till would sell Halva × 0.126 for €2.84.');
  await button(till, 'Save').click();
  await expect(till.getByText('Not saved yet.')).toHaveCount(0);

  await visit(till, 'sell');
  await expect(till.getByText('Ready for the next customer')).toBeVisible();
  await scan(till, 'KVASS-0006');
  await scan(till, '2014900002840');
  // Four of the six are paid for, and the label's 2.84.
  await expect(till.getByLabel('Total', { exact: true })).toHaveText('€10.84');
});
