import { expect } from '@playwright/test';
import { checkScreen } from './check';
import { button, COFFEE, open, scan, sellCoffee, startPayment, test, total } from './support';

const PRODUCTS = 'Name,Barcode,Price,Tax rate\nGreen tea,4006381333931,3.20,10\nHoney,9520000100018,6.50,10\n';

test('an empty data folder is set up, takes an import and makes a stamped sale', async ({ fresh: page }) => {
  const heading = page.getByRole('heading', { level: 1 });
  await checkScreen(page, 'language', 'Español');
  await button(page, 'Continue').click();
  await page.getByLabel('Shop name').fill('Tea House');
  await page.getByLabel('Tax ID').fill('TH-1234');
  await page.getByRole('radio', { name: /demo|practice/i }).check();
  const environment = page.getByRole('group', { name: 'Environment' });
  await expect(environment.getByRole('radio', { checked: true })).toHaveCount(0);
  await environment.getByRole('radio', { name: /^Practice/ }).check();
  await checkScreen(page, 'shop', 'Set-up code');
  await button(page, 'Create the shop').click();

  await checkScreen(page, 'policy', 'When the authority rejects a sale');
  await expect(page.getByRole('radio', { checked: true })).toHaveCount(0);
  await button(page, 'Continue').click();
  await expect(heading).toHaveText('When things go wrong');
  await page
    .getByRole('group', { name: /does not answer/ })
    .getByLabel(/receipt later/)
    .check();
  await page
    .getByRole('group', { name: /rejects/ })
    .getByLabel(/Block the sale/)
    .check();
  await button(page, 'Continue').click();

  await page.reload();
  await checkScreen(page, 'manager', 'The PIN again');
  await page.getByLabel('Name').fill('Ana');
  await page.getByLabel('PIN (4').fill('2468');
  await page.getByLabel('The PIN again').fill('2469');
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toHaveText('The two PINs differ.');
  await page.getByLabel('The PIN again').fill('2468');
  await button(page, 'Continue').click();

  await checkScreen(page, 'backup-folder', 'Choose a folder on another drive');
  await page.getByLabel('Folder').fill('/no/such/drive');
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText('is not there');
  await page.getByLabel('Folder').fill('');
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText('a dead disk would lose both');
  await button(page, 'Continue').click();

  await checkScreen(page, 'printer', 'Print a test page');
  await button(page, 'Skip for now').click();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'products.csv', mimeType: 'text/csv', buffer: Buffer.from(PRODUCTS) });
  await checkScreen(page, 'products', 'What will change');
  await button(page, /^Import$/).click();
  await button(page, 'Done').click();

  await expect(button(page, /Green tea/)).toBeVisible();
  await scan(page, '4006381333931');
  await startPayment(page);
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Outcome')).toContainText('The tax authority stamped this sale.');
  await open(page, 'Settings');
  await expect(page.getByRole('group', { name: /does not answer/ }).getByLabel(/receipt later/)).toBeChecked();
  await page.getByRole('link', { name: 'Backups' }).click();
  await button(page, 'Back up now').click();
  await checkScreen(page, 'backups', 'The backup is made.');
});

test('Brazilian Portuguese changes the screens and how numbers are shown and typed', async ({ till, shop }) => {
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toContainText('€0.65');
  await open(till, 'Settings');
  await till.getByRole('link', { name: 'Shop' }).click();
  await till.getByLabel('Language').selectOption('pt-BR');
  await button(till, 'Save').click();
  await checkScreen(till, 'ajustes', 'Fuso horário');
  await till.getByRole('link', { name: 'Vender' }).click();
  await expect(till.getByText('Fisco no ar')).toBeVisible();

  await scan(till, COFFEE);
  await expect(total(till)).toHaveText(/€\s4,35/);
  await till.keyboard.press('F9');
  await expect(till.getByRole('dialog')).toBeVisible();
  await till.keyboard.type('1.250');
  await checkScreen(till, 'pagar', /1\.245,65/);
  await till.keyboard.press('Enter');
  await button(till, /^Sim, .*1\.250,00/).click();
  await expect(till.getByRole('dialog')).toBeHidden();
  expect((await shop.api('GET', '/v1/transactions')).data[0].change).toBe('1245.65');
});
