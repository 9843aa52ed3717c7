import { expect } from '@playwright/test';
import { dayAt, periodOf } from '../../ui/src/reports/periods';
import { marksFor } from '../../ui/src/reports/scale';
import { checkScreen } from './check';
import { button, drill, headline, saved, sellCoffee, test, visit } from './support';

test('periods are the shop’s days, across a year’s end and a leap day', () => {
  expect(dayAt(Date.parse('2028-01-01T01:00Z'), 'America/Sao_Paulo')).toBe('2027-12-31');
  expect(periodOf('week', '2028-01-03')).toEqual({ from: '2027-12-28', to: '2028-01-03' });
  expect(periodOf('last_month', '2028-01-03')).toEqual({ from: '2027-12-01', to: '2027-12-31' });
  expect(periodOf('last_month', '2028-03-31')).toEqual({ from: '2028-02-01', to: '2028-02-29' });
});

test('a chart’s scale takes in a day of refunds, and a day of nothing', () => {
  expect(marksFor([-30, 140])).toEqual([-50, 0, 50, 100, 150]);
  expect(marksFor([0])).toHaveLength(2);
});

test('a sale shows in the figures, the charts and the files', async ({ till }) => {
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toContainText('T1-000001');
  await visit(till, 'reports');
  await expect(headline(till, 'Takings')).toContainText('€4.35');
  await expect(headline(till, 'Stamped at the counter')).toContainText('100%');
  await expect(till.getByRole('region', { name: 'Payment methods' })).toContainText(/Cash\s*€4\.35/);
  await expect(till.getByRole('table', { name: 'Tax by rate' })).toContainText('€4.35');
  await expect(till.getByLabel('Show practice sales')).toHaveCount(0);

  const days = till.getByRole('slider', { name: 'Takings by day' });
  await expect(days).toHaveAttribute('aria-valuetext', /^€4\.35.*1 transaction$/);
  await days.press('Home');
  await expect(days).toHaveAttribute('aria-valuetext', /^€0\.00/);

  await button(till, 'Sales book').click();
  const csv = await saved(till, 'Save CSV');
  expect(csv.name).toMatch(/^book-[\d-]+-documents\.csv$/);
  expect(csv.bytes.toString()).toMatch(/T1-000001.*4\.35/);
  expect((await saved(till, 'Save PDF')).bytes.toString('latin1')).toMatch(/^%PDF/);
  await button(till, 'For the accountant').click();
  await till.getByLabel('Month').selectOption('January');
  const zip = await saved(till, 'Save the month');
  expect(zip.name).toMatch(/^documents-\d{4}-01\.zip$/);
  expect(zip.bytes.toString('latin1')).toMatch(/^PK/);

  await button(till, 'Last month').click();
  await expect(till.getByText('No sales in this period')).toBeVisible();
  await button(till, 'Custom').click();
  await till.getByRole('group', { name: 'To' }).getByLabel('Year').selectOption({ index: 2 });
  await expect(till.getByText('Loading…')).toHaveCount(0);
  await expect(till.getByRole('alert')).toHaveCount(0);
});

test('a report that fails to load says so and can be tried again', async ({ till }) => {
  await till.route('**/v1/analytics?*', (route) => route.abort(), { times: 1 });
  await visit(till, 'reports');
  await button(till, 'Try again').click();
  await expect(till.getByText('No sales in this period')).toBeVisible();
});

test('a live shop asks for its practice sales, and one that issues at once has no stamped share', async ({
  till,
  shop,
}) => {
  await sellCoffee(till);
  await expect(till.getByLabel('Outcome')).toContainText('T1-000001');
  const status = { ...(await shop.api('GET', '/v1/status')), environment: 'production', issues_at_once: true };
  await till.route('**/v1/status*', (route) => route.fulfill({ json: status }));
  await visit(till, 'reports');
  await till.reload();
  await Promise.all([
    till.waitForRequest(/analytics.*environment=sandbox/),
    till.getByLabel('Show practice sales').check(),
  ]);
  await expect(till.getByText('These are practice sales.')).toBeVisible();
  await expect(till.getByText('Fiscal health')).toBeVisible();
  await expect(till.getByText('Stamped at the counter')).toHaveCount(0);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the ${colorScheme} reports are accessible, fit 1024×768 and have 44 px targets`, async ({ till, shop }) => {
    await till.emulateMedia({ colorScheme });
    await shop.api('PATCH', '/v1/policy', { on_rejection: 'provisional' });
    await drill(till, 'Rejects');
    await sellCoffee(till);
    await expect(till.getByLabel('Outcome')).toContainText('T1-000001');
    await visit(till, 'reports');
    const reasons = till.getByRole('region', { name: 'Rejections by reason' });
    await expect(reasons.getByRole('listitem')).toHaveCount(1);
    await checkScreen(till, 'takings');
    await reasons.scrollIntoViewIfNeeded();
    await checkScreen(till, 'health');
    await button(till, 'Custom').click();
    await button(till, 'For the accountant').click();
    await checkScreen(till, 'month');
  });
}
