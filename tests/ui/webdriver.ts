// The real window under Xvfb, through WebKitWebDriver.
import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { createServer, type AddressInfo } from 'node:net';
import { binary } from './support';

export const [ENTER, ESCAPE, F9, F10] = ['\uE007', '\uE00C', '\uE039', '\uE03A'];

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Longer than the tail of a double tap, and than any gap between a scanner's keys. */
const [BETWEEN_TAPS_MS, BETWEEN_KEYS_MS] = [500, 80];

export async function launch(data: string, screenSize = '1280x800') {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', `${screenSize}x24`, '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout, 'data');
  const env = {
    ...process.env,
    DISPLAY: `:${display.toString().trim()}`,
    GDK_BACKEND: 'x11',
    TAURI_WEBVIEW_AUTOMATION: 'true',
    // The developer's own keychain and downloads stay out of it.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${data}/no-bus`,
    HOME: data,
    XDG_CONFIG_HOME: data,
  };
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore', detached: true });
  const kill = () => [process.kill(-Number(driver.pid), 'SIGKILL'), screen.kill()];

  async function call(path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  let session = '';
  try {
    await expect(() => call('/status')).toPass({ timeout: 30_000 });
    const browser = { binary: binary('sello-desktop'), args: ['--data', data] };
    session = `/session/${(await call('/session', { capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': browser } } })).sessionId}`;
    await call(`${session}/timeouts`, { implicit: 30_000 });
  } catch (error) {
    kill();
    throw error;
  }
  const element = async (value: string) =>
    `${session}/element/${Object.values(await call(`${session}/element`, { using: 'xpath', value }))[0]}`;
  const run = (script: string) => call(`${session}/execute/sync`, { script, args: [] });
  const text = () => run('return document.body.innerText');

  return {
    env,
    kill,
    run,
    text,
    async switchToOtherWindow() {
      const [current, handles] = [await call(`${session}/window`), () => call(`${session}/window/handles`)];
      await expect.poll(handles).toHaveLength(2);
      await call(`${session}/window`, { handle: (await handles()).find((handle: string) => handle !== current) });
    },
    sees: (wanted: string) => expect.poll(text).toContain(wanted),
    async click(words: string) {
      const target = await element(`(//button | //a)[contains(., "${words}")]`);
      await pause(BETWEEN_TAPS_MS);
      await call(`${target}/click`, {});
    },
    /** To whatever has the focus, as a scanner does. */
    async press(keys: string) {
      const actions = [...keys].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
      await call(`${session}/actions`, { actions: [{ type: 'key', id: 'keyboard', actions }] });
    },
    async type(label: string, keys: string) {
      const named = `//label[contains(., "${label}")]`;
      const field = await element(`${named}//input | //input[@id = ${named}/@for]`);
      await call(`${field}/clear`, {});
      for (const key of keys) {
        await pause(BETWEEN_KEYS_MS);
        await call(`${field}/value`, { text: key });
      }
    },
  };
}
