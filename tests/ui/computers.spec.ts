import { expect } from '@playwright/test';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { button, sellCoffee, sello, startServer, test, visit } from './support';

test('a till says that it is on its own, and a manager makes it the home', async ({ page, shop, data }) => {
  const till = await shop.api('POST', '/v1/tills', { name: 'Terrace' });
  const { token } = await shop.api('POST', `/v1/tills/${till.id}/sign-in`);
  for (const [name, role, pin] of [
    ['Day manager', 'manager', '2468'],
    ['Day cashier', 'cashier', '1357'],
  ]) {
    await shop.api('PUT', '/v1/staff', { name, role, pin });
  }
  const folder = join(data, 'terrace');
  sello(folder, 'join', shop.url, token);
  const terrace = await startServer(folder);
  const signIn = async (pin: string) => {
    await page.getByLabel('Your PIN').fill(pin);
    await page.keyboard.press('Enter');
  };
  try {
    await page.goto(terrace.link);
    await signIn('1357');
    await expect(page.getByText('Authority online')).toBeVisible();
    await shop.stop();
    await button(page, 'On its own').click();
    await expect(page.getByRole('dialog')).toContainText('Till 1 cannot be reached. Go on selling');
    await button(page, 'OK').click();
    await sellCoffee(page);
    await expect(page.getByText('The tax authority stamped this sale.')).toBeVisible();
    await visit(page, 'settings/computers');
    await expect(page.getByText('For managers')).toBeVisible();

    await button(page, 'Lock').click();
    await signIn('2468');
    const computers = page.getByRole('list', { name: 'All computers' }).getByRole('listitem');
    await expect(computers).toHaveText([/Till 1\s+Home\s+Out of reach/, /Terrace[^]*Records not passed on\s*[1-9]/]);
    await button(page, 'Make this the home').click();
    await page.getByRole('radio', { name: 'It is off for good' }).click();
    await expect(page.getByText('Check that Till 1 is really off')).toBeVisible();
    await button(page, 'Make it the home').click();
    await expect(computers).toHaveText([/Terrace\s+Home/]);
    await expect(page.getByRole('list', { name: 'Retired' })).toContainText('may be missing here');
    await expect(button(page, 'On its own')).toBeHidden();

    await page.getByRole('radio', { name: 'Let a manager allow it' }).click();
    await page.getByLabel('At most, for one sale or refund').fill('25');
    await button(page, 'Save').click();
    await visit(page, 'settings/activity');
    await expect(page.getByText('Limit out of reach set')).toBeVisible();
  } finally {
    await terrace.stop();
  }
});

/** A standing till whose data folder and witnesses can be put back together, as a virtual machine's are. */
function virtualMachine(disk: string) {
  const [folder, image] = [join(disk, 'data'), `${disk}-image`];
  function onDisk<T>(start: () => T) {
    const usual = process.env;
    process.env = { ...usual, SELLO_WITNESS: join(disk, 'witnesses') };
    try {
      return start();
    } finally {
      process.env = usual;
    }
  }
  return {
    run: (...words: string[]) => onDisk(() => sello(folder, ...words)),
    serve: () => onDisk(() => startServer(folder)),
    takeImage: () => cpSync(disk, image, { recursive: true }),
    putBack() {
      rmSync(disk, { recursive: true });
      cpSync(image, disk, { recursive: true });
    },
  };
}

test('the sales of a till that was put back stay listed at the home, also once it is retired', async ({
  till,
  shop,
  data,
}) => {
  const machine = virtualMachine(join(data, 'terrace'));
  const { id } = await shop.api('POST', '/v1/tills', { name: 'Terrace' });
  machine.run('join', shop.url, (await shop.api('POST', `/v1/tills/${id}/sign-in`)).token);
  const headers = { authorization: `Bearer ${machine.run('key', 'create')}` };
  machine.takeImage();
  let terrace = await machine.serve();
  async function sell(quantity: number) {
    const body = JSON.stringify({ items: [{ sku: '10001', quantity }], payments: [{ method: 'cash', amount: '20' }] });
    expect((await fetch(`${terrace.url}/v1/transactions`, { method: 'POST', headers, body })).status).toBe(201);
  }
  try {
    await sell(1);
    await expect.poll(async () => (await shop.api('GET', '/v1/transactions')).data).toHaveLength(1);
    await terrace.stop();
    machine.putBack();
    shop.server.kill('SIGSTOP');
    terrace = await machine.serve();
    await sell(2);
    shop.server.kill('SIGCONT');

    await visit(till, 'settings/computers');
    const listed = till.getByRole('row', { name: /T2-000001.*€8.70/ });
    await till.getByText('1 sale or refund made after it was put back').click();
    await expect(listed).toBeVisible();
    await button(till, 'Mark as seen').click();
    await button(till, 'Retire').click();
    await expect(till.getByRole('dialog')).toContainText('neither counts nor files the later ones');
    await button(till, 'Retire Terrace for good').click();
    await till.getByRole('list', { name: 'Retired' }).getByText('1 sale or refund').click();
    await expect(listed).toBeVisible();
  } finally {
    await terrace.stop();
  }
});
