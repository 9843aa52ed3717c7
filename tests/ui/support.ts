import { test as base, expect, type Page } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { keepPace, scan } from './hands';

export { scan };

export const COFFEE = '9520000100018';
export const LOAF = '9520000100025';

export const binary = (name: string) =>
  resolve(import.meta.dirname, '../..', process.env.CARGO_TARGET_DIR ?? 'target', 'debug', name);
export const sello = (data: string, ...words: string[]) =>
  execFileSync(binary('sello'), ['--data', data, ...words], { stdio: 'pipe' })
    .toString()
    .trim();

/** A network printer that reports ready, or hangs up on a job while `drops` is set. */
export async function standInPrinter() {
  const printer = { port: 0, received: '', drops: false };
  const server = createServer((socket) => {
    socket.on('error', () => socket.destroy());
    socket.on('data', (chunk) => {
      const bytes = chunk.toString('latin1');
      if (printer.drops && bytes.includes('\n')) return socket.destroy();
      printer.received += bytes;
      socket.write('\x12'.repeat(bytes.split('\x10\x04').length - 1));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  printer.port = (server.address() as AddressInfo).port;
  return printer;
}

/** The link sets an empty folder up, and otherwise signs in. */
export async function startServer(data: string, ...options: string[]) {
  const server = spawn(binary('sello'), ['--data', data, 'serve', '--listen', '127.0.0.1:0', '--sign-in', ...options], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const lastWord = async () => (await lines.next()).value.split(' ').pop();
  const [url, link]: string[] = [await lastWord(), await lastWord()];
  const stop = async () => server.kill('SIGKILL') && once(server, 'exit');
  return { server, url, link, stop };
}

export async function serve(data: string) {
  sello(data, 'init', '--demo');
  const key = sello(data, 'key', 'create');
  const { server, url, link: signInLink, stop } = await startServer(data);
  async function api(method: string, path: string, body?: object) {
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    });
    expect(response.status, `${method} ${path}`).toBeLessThan(300);
    return response.json();
  }
  await api('PATCH', '/v1/policy', { retry_first_ms: 50, retry_max_ms: 200, counter_wait_ms: 20_000 });
  // Cards are typed into a terminal that stands alone, unless a test connects one.
  await api('DELETE', '/v1/terminal');
  return { server, url, signInLink, api, stop };
}

/** Gathers what no screen should ever cause. */
export function faultsOf(page: Page) {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  return faults;
}

interface Fixtures {
  data: string;
  shop: Awaited<ReturnType<typeof serve>>;
  /** Signed in to the demo shop. */
  till: Page;
  /** At the first step of setting an empty data folder up. */
  fresh: Page;
}

export const test = base.extend<Fixtures>({
  async page({ page }, use) {
    await keepPace(page);
    // A page's first route takes hold some time after it is set, and a key press can outrun it. Later ones hold at once.
    await page.route('**/never-asked-for', (route) => route.abort());
    await use(page);
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async data({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'sello-'));
    await use(folder);
    rmSync(folder, { recursive: true, maxRetries: 10 });
  },
  async shop({ data }, use) {
    const shop = await serve(data);
    await use(shop);
    await shop.stop();
  },
  async till({ page, shop }, use) {
    const faults = faultsOf(page);
    await page.goto(shop.signInLink);
    await expect(page.getByText('Authority online')).toBeVisible();
    await expect(page.getByRole('button', { name: /Baguette/ })).toBeVisible();
    await use(page);
    expect(faults).toEqual([]);
  },
  async fresh({ page, data }, use) {
    const faults = faultsOf(page);
    const { link, stop } = await startServer(data);
    await page.goto(link);
    await use(page);
    await stop();
    expect(faults).toEqual([]);
  },
});

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name });
export const total = (page: Page) => page.getByLabel('Total', { exact: true });
export const headline = (page: Page, label: string) =>
  page.getByRole('listitem').filter({ has: page.getByText(label, { exact: true }) });
export const visit = (page: Page, place: string) => page.evaluate((place) => (location.hash = `/${place}`), place);

/** Waits for the screen, since the one before it may have a field of the same kind. */
export async function open(page: Page, screen: string) {
  const link = page.getByRole('navigation', { name: 'Screens' }).getByRole('link', { name: screen });
  await link.click();
  await expect(link).toHaveAttribute('aria-current', 'page');
}

/** The file that a button downloads. */
export async function saved(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function startPayment(page: Page) {
  await page.keyboard.press('F9');
  await expect(page.getByLabel('Amount received')).toBeFocused();
}

/** One coffee, paid with a five. */
export async function sellCoffee(page: Page) {
  await scan(page, COFFEE);
  await startPayment(page);
  await page.keyboard.type('5\n');
}

export async function drill(page: Page, name: string, link = 'Authority online') {
  await button(page, 'Practice').click();
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'PUT'),
    page.getByRole('radio', { name }).click(),
  ]);
  await page.keyboard.press('Escape');
  await expect(page.getByText(link)).toBeVisible();
}

/** Types into one field after another, and submits. */
export async function fillIn(page: Page, ...values: string[]) {
  for (const [at, value] of values.entries()) {
    await page.keyboard.type(value);
    await page.keyboard.press(at + 1 < values.length ? 'Tab' : 'Enter');
  }
}
