import { expect, type Page } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { checkScreen } from './check';
import { keepPace } from './hands';
import { binary, button, COFFEE, faultsOf, open, saved, scan, serve, test as base, visit } from './support';

const PASSWORD = 'a long enough password';

async function startOffice() {
  const folder = mkdtempSync(join(tmpdir(), 'sello-postgres-'));
  const postgres = spawn(resolve(import.meta.dirname, '../../scripts/postgres'), [folder, '--fsync=off']);
  for await (const line of createInterface(postgres.stderr)) if (line.includes('ready to accept')) break;
  postgres.stderr.resume();
  const database = ['office', '--database', `postgres://sello@localhost/postgres?host=${folder}`];
  const command = (...words: string[]) =>
    execFileSync(binary('sello'), [...database, ...words], { stdio: 'pipe' })
      .toString()
      .trim();
  command('chain', 'add', '--name', 'Demo Markets', '--regime', 'demo');
  const server = spawn(binary('sello'), [...database, 'serve', '--listen', '127.0.0.1:0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [line] = await once(createInterface(server.stdout), 'line');
  async function stop() {
    server.kill('SIGKILL');
    postgres.kill('SIGQUIT');
    await once(postgres, 'exit');
    rmSync(folder, { recursive: true, maxRetries: 10 });
  }
  return { url: line.split(' ').pop(), command, stop };
}

const test = base.extend<{
  office: Awaited<ReturnType<typeof startOffice>>;
  /** The chain's first shop, which has sold a coffee. */
  north: Awaited<ReturnType<typeof serve>>;
  /** Signed in as a manager of all shops. */
  desk: Page;
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async office({}, use) {
    const office = await startOffice();
    await use(office);
    await office.stop();
  },
  async north({ office, data }, use) {
    const north = await serve(join(data, 'north'));
    await north.api('PATCH', '/v1/shop', { name: 'North' });
    await north.api('POST', '/v1/transactions', aCoffee);
    await north.api('PUT', '/v1/office', { address: office.url, code: office.command('invite') });
    await use(north);
    await north.stop();
  },
  async desk({ office, browser }, use) {
    const page = await browser.newPage({ viewport: { width: 1024, height: 768 } });
    const faults = faultsOf(page);
    await keepPace(page);
    await choosePassword(page, `${office.url}/#welcome=${office.command('person', 'ana@example.com')}`);
    await use(page);
    await page.close();
    expect(faults).toEqual([]);
  },
});

const aCoffee = { items: [{ barcode: COFFEE }], payments: [{ method: 'cash', amount: '5' }] };
const dialog = (page: Page) => page.getByRole('dialog').last();

async function choosePassword(page: Page, link: string) {
  await page.goto(link);
  await page.getByLabel('New password').fill(PASSWORD);
  await button(page, 'Sign in').click();
  await expect(page.getByRole('heading', { name: 'Shops' })).toBeVisible();
}

test('a shop joins from its settings, and then works with the office and another shop', async ({
  till,
  shop,
  north,
  desk,
}) => {
  await shop.api('PATCH', '/v1/shop', { name: 'South' });
  const coffee = (await shop.api('GET', `/v1/products?search=${COFFEE}`)).data[0];
  await shop.api('PATCH', `/v1/products/${coffee.id}`, { price: '2.95' });
  await button(desk, 'Add a shop').click();
  await button(desk, 'Make a code').click();
  await visit(till, 'settings/office');
  for (const field of ['The office’s address', 'Code']) {
    await till.getByLabel(field).fill(await desk.getByLabel(field).inputValue());
  }
  await button(desk, 'Done').click();
  await button(till, 'See what would change').click();
  await expect(till.getByRole('row', { name: coffee.name })).toContainText(/2\.95\s*€4\.35/);
  await checkScreen(till, 'matching', '1 product changes');
  await button(till, 'Join the chain').click();
  await checkScreen(till, 'enrolled', 'Records that the office lacks');

  await open(desk, 'Catalogue');
  await desk.getByRole('searchbox').fill(COFFEE);
  await expect(desk.getByText('1 product')).toBeVisible();
  await button(desk, coffee.name).last().click();
  await desk.getByLabel('A price for').selectOption('South');
  await dialog(desk).getByLabel('Price', { exact: true }).fill('2.40');
  await button(desk, 'Set the price').click();
  await checkScreen(desk, 'prices', /South\s+from/);

  await open(till, 'Catalogue');
  await till.getByRole('searchbox').fill(COFFEE);
  await expect(till.getByRole('row', { name: coffee.name })).toContainText('€2.40');
  await button(till, COFFEE).click();
  await expect(
    dialog(till)
      .getByLabel(/^Price/)
      .first(),
  ).toBeDisabled();
  await checkScreen(till, 'managed', 'The head office manages this product');
  await till.keyboard.press('Escape');

  await north.api('POST', '/v1/transfers', {
    to_shop_id: (await shop.api('GET', '/v1/status')).account_id,
    items: [{ barcode: COFFEE, quantity: 6 }],
  });
  await visit(till, 'stock/transfers');
  await button(till, 'Receive').click();
  await till.getByLabel('6 sent').fill('5');
  await dialog(till).getByRole('button', { name: 'Receive' }).click();
  await checkScreen(till, 'transfers', '6 sent, 5 received');
  await button(till, 'Send goods').click();
  await dialog(till).getByRole('combobox').selectOption('North');
  for (const count of ['1', '2']) {
    await scan(till, COFFEE);
    await expect(till.getByLabel(coffee.name).first()).toHaveValue(count);
  }
  await dialog(till).getByRole('button', { name: 'Send goods' }).click();
  await expect(till.getByRole('listitem').filter({ hasText: 'South → North' })).toContainText(`2 × ${coffee.name}`);

  await open(till, 'Sales');
  await button(till, 'Sold at another shop').click();
  await dialog(till)
    .getByRole('textbox')
    .fill((await north.api('GET', '/v1/transactions')).data[0].document.number);
  await button(till, 'Find').click();
  await dialog(till).getByRole('button', { name: 'All' }).click();
  await button(till, 'Give a voucher').click();
  await expect(till.getByRole('dialog', { name: 'Voucher' })).toContainText('€4.35');
});

test('the office shows a shop in trouble, its sales and its archive, and a viewer only their own', async ({
  north,
  desk,
}) => {
  await north.api('PUT', '/v1/demo-authority/faults', { down: true });
  await north.api('POST', '/v1/transactions', aCoffee);
  await checkScreen(desk, 'board', '1 queued');
  await desk.getByRole('link', { name: 'North' }).click();
  await checkScreen(desk, 'queue', 'Provisional');
  await open(desk, 'Reports');
  await expect(desk.getByRole('row', { name: 'North' })).toContainText('€8.70');
  await checkScreen(desk, 'reports');
  await button(desk, 'For the accountant').click();
  const [year, month] = new Date().toLocaleDateString('sv', { timeZone: 'Europe/Madrid' }).split('-');
  await desk.getByLabel('Year').selectOption(year);
  await desk.getByLabel('Month', { exact: true }).selectOption(String(Number(month)));
  expect((await saved(desk, 'Save the month')).bytes.toString('latin1')).toContain('-000001');
  await open(desk, 'Sales');
  await desk.getByRole('link', { name: /-000001/ }).click();
  await checkScreen(desk, 'sale', 'HTTP 201');
  await expect(button(desk, 'Refund')).toHaveCount(0);
  expect((await saved(desk, 'evidence')).bytes.length).toBeGreaterThan(0);

  await open(desk, 'Settings');
  await button(desk, 'Add a person').click();
  await dialog(desk).getByLabel('Name').fill('Rui');
  await dialog(desk).getByLabel('E-mail').fill('Rui@Example.com');
  await dialog(desk).getByRole('combobox').selectOption('North');
  await button(desk, 'Save').click();
  const link = await desk.getByRole('textbox', { name: 'Their link' }).inputValue();
  await choosePassword(desk, link);
  await button(desk, 'Sign out').click();
  await desk.getByLabel('E-mail').fill('rui@example.com');
  await desk.getByLabel('Password').fill(PASSWORD);
  await desk.keyboard.press('Enter');
  await expect(desk.getByRole('link', { name: 'North' })).toBeVisible();
  await expect(desk.getByRole('link', { name: 'Settings' }).or(button(desk, 'Add a shop'))).toHaveCount(0);
  await desk.getByLabel('Language').selectOption('es');
  await expect(desk.getByRole('heading', { name: 'Tiendas' })).toBeVisible();
});
