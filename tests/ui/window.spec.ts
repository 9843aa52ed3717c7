import { expect } from '@playwright/test';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binary, COFFEE, LOAF, sello, standInPrinter, startServer, test } from './support';
import { ENTER, ESCAPE, F10, F9, launch } from './webdriver';

function stampsInAuthoritysFile(data: string) {
  const script =
    'import sqlite3, sys\nfor (stamp,) in sqlite3.connect(sys.argv[1]).execute("SELECT stamp FROM stamps"): print(stamp)';
  return execFileSync('python3', ['-c', script, join(data, 'demo-authority.db')])
    .toString()
    .trim()
    .split('\n');
}

test('the real window rings up a sale, prints its stamp and still has it after a kill', async ({ data }) => {
  const printer = await standInPrinter();
  const first = await launch(data);
  try {
    await first.click('Open the demo shop');
    await first.click('No printer');
    await first.type('Name or address', '127.0.0.1');
    await first.type('Port', `${printer.port}${ENTER}`);
    await first.sees('Printer ready');

    await first.click('Sell');
    await first.type('Scan a barcode', `${COFFEE}${ENTER}${LOAF}${ENTER}${F9}`);
    await first.type('Amount received', `10${ENTER}`);
    await first.sees('The tax authority stamped this sale.');
    const stamps = stampsInAuthoritysFile(data);
    expect(stamps).toHaveLength(1);
    expect(await first.text()).toMatch(new RegExp(`Change due\\s+€2.45[^]*${stamps[0]}`));
    await expect.poll(() => printer.received).toContain(stamps[0]);
    await first.click('PDF');
    await expect.poll(() => existsSync(join(data, 'T1-000001.pdf'))).toBe(true);

    const second = spawnSync(binary('sello-desktop'), ['--data', data], { env: first.env, encoding: 'utf8' });
    expect([second.status, second.stderr]).toEqual([1, expect.stringContaining('already running')]);
  } finally {
    first.kill();
  }

  const again = await launch(data);
  try {
    await again.click('Sales');
    await again.click('T1-000001');
    await again.sees(stampsInAuthoritysFile(data)[0]);
  } finally {
    again.kill();
  }
});

test('the real window charges a card at the practice terminal', async ({ data }) => {
  const window = await launch(data);
  try {
    await window.click('Open the demo shop');
    await window.type('Scan a barcode', `${COFFEE}${ENTER}${F9}`);
    await window.sees('goes to the terminal by itself');
    await window.click('Card');
    await window.sees('The tax authority stamped this sale.');
    expect(await window.text()).toContain('Debit card 000001');
  } finally {
    window.kill();
  }
});

test('an idle window gives the focus up, and still takes a scan', async ({ data }) => {
  const window = await launch(data);
  try {
    await window.click('Open the demo shop');
    const focused = () => window.run('return document.activeElement.tagName');
    await expect.poll(focused).toBe('INPUT');
    await expect.poll(focused, { timeout: 30_000 }).toBe('BODY');
    await window.press(`${COFFEE}${ENTER}`);
    await expect.poll(() => window.run('return document.querySelectorAll("button.line").length')).toBe(1);
    expect(await focused()).toBe('INPUT');

    await expect.poll(focused, { timeout: 30_000 }).toBe('BODY');
    await window.press(F9);
    await window.sees('Amount received');
    await window.press(ESCAPE);
    await expect.poll(() => window.run('return document.activeElement.matches(".search input")')).toBe(true);
  } finally {
    window.kill();
  }
});

test('the window is locked down, and opens a port only when asked', async ({ data }) => {
  const window = await launch(data);
  try {
    await window.click('Open the demo shop');
    await window.sees('Authority online');
    const inline =
      'document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 1" }))';
    expect(await window.run(`${inline}; return document.title`)).toBe('Sello');
    const invoke = (call: string) =>
      window.run(`return __TAURI_INTERNALS__.invoke(${call}).then(() => "allowed", String)`);
    expect(await invoke('"plugin:window|close"')).toContain('not allowed');
    expect(await invoke('"save_file", new Uint8Array(1), { headers: { name: "../up.pdf" } }')).toContain('not a name');
    expect(await invoke('"open_whatsapp", { url: "receipt.pdf" }')).toContain('no WhatsApp link');

    await window.click('Settings');
    await window.click('Tills');
    await window.sees('Off. No other till or program can reach this one.');
    await window.type('Address and port', `127.0.0.1:0${ENTER}`);
    await window.sees('Listening on');
    const [url] = /http:\S+/.exec(await window.text()) ?? [];
    expect([(await fetch(`${url}/healthz`)).status, (await fetch(`${url}/v1/status`)).status]).toEqual([200, 401]);
    await window.click('Switch off');
    await window.sees('Off.');
    await expect(fetch(`${url}/healthz`)).rejects.toThrow();
  } finally {
    window.kill();
  }
});

test('the window asks for PINs and opens the customer’s window', async ({ data }) => {
  const window = await launch(data);
  try {
    await window.click('Open the demo shop');
    await window.click('Settings');
    await window.click('Staff');
    for (const [name, pin] of [
      ['Day manager', '2468'],
      ['Day cashier', '1357'],
    ]) {
      await window.type('Name', name);
      await window.type('PIN (4', `${pin}${ENTER}`);
      await window.sees(`${name}\n`);
    }
    await window.click('Lock');
    await window.type('Your PIN', `1357${ENTER}`);
    await window.sees('For managers');
    const rotate = '{ method: "POST", path: "/desktop/master-key", headers: [], body: "" }';
    expect(
      await window.run(
        `return __TAURI_INTERNALS__.invoke("api", ${rotate}).then((answer) => new DataView(answer).getUint16(0))`,
      ),
    ).toBe(403);

    await window.click('Sell');
    await window.type('Scan a barcode', `${COFFEE}${ENTER}`);
    await window.sees('1 × €4.35');
    await window.type('Scan a barcode', F10);
    await window.click('Change price');
    await window.type('Price', `4${ENTER}`);
    await window.type('Manager’s PIN', `2468${ENTER}`);
    await window.sees('1 × €4.00');
    await window.type('Scan a barcode', F10);
    await window.click('Customer screen');
    await window.switchToOtherWindow();
    await expect.poll(window.text).toMatch(/^Corner Market\s+Ground coffee[^]*Total\s+€4.00/);
  } finally {
    window.kill();
  }
});

test('a window that has tried the demo joins a shop over TLS, and sells on when its home dies', async ({ data }) => {
  const [homeFolder, ownFolder] = [join(data, 'home'), join(data, 'window')];
  mkdirSync(ownFolder);
  sello(homeFolder, 'init', '--demo');
  const home = await startServer(homeFolder, '--self-signed');
  expect(home.url).toMatch(/^https:/);
  const demo = await launch(ownFolder);
  try {
    await demo.click('Open the demo shop');
    await demo.click('Settings');
    await demo.click('This computer');
    await demo.click('Start afresh');
    await demo.sees('Nothing is deleted');
    await demo.run('document.querySelector("dialog form").requestSubmit()');
    await demo.sees('Close Sello and start it again');
  } finally {
    demo.kill();
  }

  const window = await launch(ownFolder);
  try {
    await window.click('Join a shop');
    await window.type('Main computer’s address', home.url);
    await window.type('Pairing code', `${sello(homeFolder, 'sign-in')}${ENTER}`);
    await expect.poll(window.text).toMatch(/Corner Market\s+Till 2/);
    await window.type('Scan a barcode', `${COFFEE}${ENTER}${F9}`);
    await window.type('Amount received', `5${ENTER}`);
    await window.sees('The tax authority stamped this sale.');
    await expect.poll(() => sello(homeFolder, 'verify')).toContain('Sales: 1.');

    await home.stop();
    await window.sees('On its own');
    await window.type('Scan a barcode', `${LOAF}${ENTER}${F9}`);
    await window.type('Amount received', `5${ENTER}`);
    await expect.poll(() => stampsInAuthoritysFile(ownFolder)).toHaveLength(2);
    const [aside] = readdirSync(ownFolder).filter((name) => name.startsWith('set-aside-'));
    expect(sello(join(ownFolder, aside), 'verify')).toContain('Sales: 0.');
  } finally {
    window.kill();
    await home.stop();
  }
});

test('the window is paired as a screen of a server, sells there, and later stands alone', async ({ data, shop }) => {
  const till = await shop.api('POST', '/v1/tills', { name: 'Terrace' });
  const { token } = await shop.api('POST', `/v1/tills/${till.id}/sign-in`);
  const ownFolder = join(data, 'window');
  mkdirSync(ownFolder);
  const window = await launch(ownFolder);
  try {
    await window.click('Join a shop');
    await window.run('document.querySelectorAll("dialog [type=radio]")[1].click()');
    await window.type('Main computer’s address', shop.url);
    await window.type('Pairing code', `${token}${ENTER}`);
    await expect.poll(window.text).toMatch(/Corner Market\s+Terrace/);
    await window.type('Scan a barcode', `${COFFEE}${ENTER}${F9}`);
    await window.type('Amount received', `5${ENTER}`);
    await window.sees('The tax authority stamped this sale.');
    const stamps = stampsInAuthoritysFile(data);
    expect(stamps).toHaveLength(1);
    await window.sees(`T2-000001 · ${stamps[0]}`);
  } finally {
    window.kill();
  }

  const again = await launch(ownFolder);
  try {
    await again.click('Sales');
    await again.sees('T2-000001');
    await again.click('Settings');
    await again.click('This computer');
    await again.click('Stand alone');
    await expect.poll(async () => (await shop.api('GET', '/v1/computers')).data[1]?.is_in_reach).toBe(true);
    await again.sees('Ground coffee');
    const [{ id }] = (await shop.api('GET', '/v1/transactions')).data;
    const body = JSON.stringify({ items: [{ line: 0 }], method: 'cash' });
    const refund = { method: 'POST', path: `/v1/transactions/${id}/refunds`, headers: [], body };
    const answerTo = (call: object) =>
      again.run(
        `return __TAURI_INTERNALS__.invoke("api", ${JSON.stringify(call)}).then((it) => new TextDecoder().decode(it))`,
      );
    expect(await answerTo(refund)).toContain('"outcome":"stamped"');
    const repeat = { method: 'POST', path: '/desktop/stand-alone', headers: [], body: '' };
    expect(await answerTo(repeat)).toContain('"account_id"');
    expect((await shop.api('GET', '/v1/computers')).data).toHaveLength(2);
    await shop.stop();
    await again.sees('On its own');
    await again.click('Sales');
    await again.sees('T2-000001');
  } finally {
    again.kill();
  }
});

test('a backup chosen in the window is restored at the next start, with a fresh series', async ({ data }) => {
  const first = await launch(data);
  try {
    await first.click('Open the demo shop');
    await first.click('Settings');
    await first.click('Backups');
    await first.click('Back up now');
    await first.sees(join(data, 'backups'));
    const [file] = /\S+\.db/.exec(await first.text()) ?? [];
    await first.click('Restore a backup');
    await first.type('Backup file', `${file}${ENTER}`);
    await first.sees('Close Sello and start it again');
  } finally {
    first.kill();
  }

  const again = await launch(data);
  try {
    await again.sees('was restored from a backup');
    await again.sees('Nothing is missing');
    await again.type('Scan a barcode', `${COFFEE}${ENTER}${F9}`);
    await again.type('Amount received', `5${ENTER}`);
    await again.sees('The tax authority stamped this sale.');
    expect(await again.text()).toMatch(/T9[89]\d\d-000001/);
  } finally {
    again.kill();
  }
});

test('the window starts with the computer if asked, saves a support file, and closes for an upgrade', async ({
  data,
}) => {
  const window = await launch(data);
  const autostart = join(data, '.config/autostart');
  const entries = () => (existsSync(autostart) ? readdirSync(autostart) : []);
  const tick = () => window.run('document.querySelector("main [type=checkbox]").click()');
  try {
    await window.click('Open the demo shop');
    await window.click('Settings');
    await window.click('This computer');
    await window.sees('Start with the computer');
    await tick();
    await window.sees('Saved');
    const [entry] = entries();
    expect(readFileSync(join(autostart, entry), 'utf8')).toContain(`sello-desktop" --data "${data}"`);

    await window.click('Support');
    await window.click('Save a support file');
    await window.sees('sello-support-');
    const [file] = readdirSync(data).filter((name) => name.endsWith('.zip'));
    expect(readFileSync(join(data, file), 'latin1')).toContain('facts.json');

    await window.click('This computer');
    await window.sees('Start with the computer');
    await tick();
    await expect.poll(entries).toEqual([]);

    expect(sello(data, 'stop')).toBe('Sello has stopped.');
    expect(readFileSync(join(data, 'logs/sello.log'), 'utf8')).toContain('"stopping"');
  } finally {
    window.kill();
  }
});

test('a damaged ledger is explained in a window', async ({ data }) => {
  writeFileSync(join(data, 'ledger.db'), 'This is not a ledger at all.');
  const window = await launch(data);
  try {
    await window.sees('restore the latest good backup');
  } finally {
    window.kill();
  }
});

test('a shop without staff gives no power over its neighbour, and a paired window can leave', async ({
  data,
  shop,
}) => {
  const ownFolder = join(data, 'window');
  mkdirSync(ownFolder);
  const window = await launch(ownFolder);
  const status = (method: string, path: string, body = {}, pin?: string) => {
    const call = { method, path, headers: pin ? [['sello-manager-pin', pin]] : [], body: JSON.stringify(body) };
    return window.run(
      `return __TAURI_INTERNALS__.invoke("api", ${JSON.stringify(call)}).then((it) => new DataView(it).getUint16(0))`,
    );
  };
  const manager = { name: 'Manager', role: 'manager', pin: '2468' };
  try {
    await window.click('Open the demo shop');
    await window.sees('Authority online');
    await status('PUT', '/v1/staff', manager);
    await status('POST', '/v1/till-session', { pin: '2468' });
    const practice = { name: 'Practice', regime: 'demo', environment: 'sandbox', language: 'en' };
    expect(await status('POST', '/desktop/shops', practice)).toBe(200);
    for (const path of ['/v1/backups', '/desktop/master-key']) {
      expect([await status('POST', path), await status('POST', path, {}, '2468')]).toEqual([403, 200]);
    }

    const code = sello(data, 'sign-in');
    expect(await status('PUT', '/desktop/server', { url: shop.url, code }, '2468')).toBe(200);
    await shop.api('PUT', '/v1/staff', { ...manager, pin: '9753' });
    await status('DELETE', '/v1/till-session');
    expect(await status('DELETE', '/desktop/server')).toBe(403);
    await status('POST', '/v1/till-session', { pin: '9753' });
    expect(await status('DELETE', '/desktop/server')).toBe(200);
  } finally {
    window.kill();
  }
});

test('the window fits a 1366×768 screen, Pay and all, and opens at the size that it was left at', async ({ data }) => {
  const measure =
    'return [outerWidth, outerHeight, document.querySelector(".foot .primary").getBoundingClientRect().bottom]';
  const small = await launch(data, '1366x768');
  try {
    await small.click('Open the demo shop');
    await small.sees('Ready for the next customer');
    const [width, height, payEnds] = await small.run(measure);
    expect([width <= 1366, height <= 720, payEnds <= height]).toEqual([true, true, true]);
  } finally {
    small.kill();
  }

  const left = { width: 1000, height: 640, is_maximised: false, is_full_screen: false };
  writeFileSync(join(data, 'window.json'), JSON.stringify(left));
  const again = await launch(data, '1366x768');
  try {
    await again.sees('Ready for the next customer');
    const [width, height, payEnds] = await again.run(measure);
    expect([width, height, payEnds <= height]).toEqual([1000, 640, true]);
  } finally {
    again.kill();
  }
});

test('the mouse wheel scrolls the window', async ({ data }) => {
  const window = await launch(data);
  try {
    await window.click('Open the demo shop');
    await window.click('Settings');
    await window.sees('Block the sale');
    await expect(async () => {
      execFileSync('xdotool', ['mousemove', '700', '500', 'click', '5'], { env: window.env });
      expect(await window.run('return [...document.querySelectorAll("*")].some((it) => it.scrollTop > 0)')).toBe(true);
    }).toPass({ timeout: 15_000 });
  } finally {
    window.kill();
  }
});
