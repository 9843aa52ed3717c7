import { expect } from '@playwright/test';
import { checkScreen } from './check';
import { button, COFFEE, drill, open, scan, sellCoffee, startPayment, test, visit } from './support';
import { wordsIn } from './words';

const SETTINGS = [
  'Policy',
  'Shop',
  'Printer',
  'Receipt',
  'Staff',
  'Till rules',
  'Scale labels',
  'Customers',
  'E-mail',
  'Tills',
  'API keys',
  'Webhooks',
  'Credentials',
  'Activity',
  'Tax authority',
  'Backups',
  'Support',
  'Go live',
];

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every ${colorScheme} screen is accessible, fits 1024×768 and has 44 px targets`, async ({ till, shop }) => {
    await till.emulateMedia({ colorScheme });
    const check = (screen: string, shows: string | RegExp) => checkScreen(till, screen, shows);

    await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional', queue_limit: 1 });
    await drill(till, 'Rejects');
    await scan(till, COFFEE);
    await check('sell', '1 × €4.35');
    for (const [key, screen, shows] of [
      ['F1', 'keys', 'This list'],
      ['F2', 'discount', /Percent off/],
      ['F7', 'parked', 'No basket is parked.'],
      ['F10', 'more', 'Change price'],
    ] as const) {
      await till.keyboard.press(key);
      await check(screen, shows);
      await till.keyboard.press('Escape');
    }
    for (const [choice, shows] of [
      ['Open-price item', 'Tax rate (%)'],
      ['Customer', 'Tax ID'],
    ]) {
      await till.keyboard.press('F10');
      await till.getByRole('button', { name: choice, exact: true }).click();
      await check(choice.replace(' ', '-'), shows);
      await till.keyboard.press('Escape');
    }
    await scan(till, '4006381333931');
    await button(till, 'Add it').click();
    await check('new-product', 'Create and sell');
    await till.keyboard.press('Escape');
    await startPayment(till);
    await check('pay', 'Exact cash');
    await till.keyboard.press('Enter');
    await check('outcome', 'PROVISIONAL');
    await scan(till, COFFEE);
    await startPayment(till);
    await till.keyboard.press('F8');
    await check('blocked', /card terminal/);
    await till.keyboard.press('Escape');
    await button(till, 'Practice').click();
    await check('practice', 'Loses replies');
    await till.keyboard.press('Escape');
    await open(till, 'Queue');
    await check('queue', /Waits for a manager/);
    await button(till, 'Correct').click();
    await check('correct', 'Tax ID');
    await till.keyboard.press('Escape');
    await open(till, 'Sales');
    await check('sales', 'Blocked');
    await till.getByRole('link', { name: /T1-000001/ }).click();
    await till.getByText('Sent to the authority').click();
    await check('sale', 'PROVISIONAL');
    await button(till, 'Refund').click();
    await check('refund', 'Pay back by');
    await till.keyboard.press('Escape');
    await open(till, 'Customers');
    await check('customers', 'Owes €12.50');
    await open(till, 'Shift');
    await button(till, 'X report').click();
    await check('shift', 'By tender');
    await open(till, 'Settings');
    for (const tab of SETTINGS) {
      await till.getByRole('navigation', { name: 'Settings' }).getByRole('link', { name: tab }).click();
      await expect(till.getByRole('heading', { level: 1 })).toHaveText(tab);
      await check(`settings-${tab.replace(' ', '-')}`, tab);
    }
    await shop.api('PUT', '/v1/staff', { name: 'Manager', role: 'manager', pin: '2468' });
    await check('locked', 'Your PIN');
    await till.goto(`${shop.url}/#/display`);
    await check('display', 'Ground coffee');
  });
}

for (const language of ['pt-BR', 'es'] as const) {
  const t = wordsIn(language);
  test(`the manager’s screens still fit with the longer words of ${language}`, async ({ till, shop }) => {
    await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional' });
    await drill(till, 'Rejects');
    await sellCoffee(till);
    await expect(till.getByLabel('Outcome')).toContainText('T1-000001');
    await shop.api('PATCH', '/v1/shop', { language });
    for (const [place, shows] of [
      ['queue', t('leave-action')],
      ['catalogue', 'Baguette'],
      ['reports', 'Ground coffee'],
      ['settings/policy', t('policy-timing')],
      ['settings/tills', t('pairing-devices')],
      ['settings/backups', t('backups-plan')],
      ['settings/live', t('live-obstacles')],
    ]) {
      await visit(till, place);
      await checkScreen(till, place.replace('/', '-'), shows);
    }
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('Catalogue, Customers, Queue, Reports and Sales fit', async ({ till, shop }) => {
    await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional' });
    await shop.api('PUT', '/v1/demo-authority/faults', { reject: 1 });
    await shop.api('POST', '/v1/transactions', {
      items: [{ sku: '10001' }],
      payments: [{ method: 'card', amount: '4.35' }],
    });
    await shop.api('PATCH', '/v1/shop', { language: 'pt-BR' });
    for (const [place, shows] of [
      ['queue', wordsIn('pt-BR')('leave-action')],
      ['reports', 'Ground coffee'],
      ['sales', 'T1-000001'],
      ['customers', 'Example Bookshop'],
      ['catalogue', 'Baguette'],
    ]) {
      await visit(till, place);
      await checkScreen(till, place, shows);
      expect(await till.evaluate(() => document.documentElement.scrollWidth), place).toBe(390);
    }
    await button(till, /^Baguette/).tap();
    await checkScreen(till, 'product', wordsIn('pt-BR')('catalogue-edit-barcodes'));
  });
});
