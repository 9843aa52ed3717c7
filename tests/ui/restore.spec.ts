import { expect } from '@playwright/test';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkScreen } from './check';
import { button, open, sellCoffee, sello, startServer, test } from './support';

test('on a new computer a manager reads what is missing and retires the old one', async ({ page, shop, data }) => {
  const coffee = { description: 'Coffee', unit_price: '2.20', tax_percent: '10' };
  await shop.api('PUT', '/v1/demo-authority/faults', { down: true });
  await shop.api('POST', '/v1/transactions', { items: [coffee], payments: [{ method: 'cash', amount: '2.20' }] });
  const [backup, elsewhere] = [join(data, 'copy.db'), join(data, 'elsewhere')];
  sello(data, 'backup', backup);
  mkdirSync(elsewhere);
  sello(elsewhere, 'restore', backup);

  const { link, stop } = await startServer(elsewhere);
  try {
    await page.goto(link);
    await checkScreen(page, 'restored', 'came from another computer');
    await sellCoffee(page);
    await expect(page.getByLabel('Outcome')).toContainText('The tax authority stamped this sale.');
    await button(page, /was restored from a backup/).click();
    await checkScreen(page, 'restore-notice', 'Documents that are checked');
    const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as a file').click()]);
    expect(readFileSync(await saved.path(), 'utf8')).toContain('cannot know');
    await page.keyboard.press('Escape');
    await open(page, 'Queue');
    await expect(page.getByText('Another computer issued this document').first()).toBeVisible();
    await button(page, 'Retire the old computer').click();
    await checkScreen(page, 'retire', 'This cannot be undone');
    await button(page, 'It is off for good').click();
    await expect(page.getByText('came from another computer')).toBeHidden();
    await expect.poll(() => sello(elsewhere, 'queue', 'list'), { timeout: 60_000 }).toContain('completed');
  } finally {
    await stop();
  }
});
