// The till tells a hand from a scanner, and a second tap from a new one, by time. So tests say which they mean, and
// nothing depends on how fast the machine is.

import type { Locator, Page } from '@playwright/test';

/** Gives each press the time of its pace. Unless a test says otherwise, that is a hand that is in no hurry. */
export const keepPace = (page: Page) =>
  page.addInitScript(() => {
    let [last, firstHalf] = [0, 0];
    function date(event: Event) {
      const paces = { scanner: last + 4, bounce: firstHalf + 200, calm: Math.max(last, performance.now()) + 1_000 };
      last = paces[window.pace ?? 'calm'];
      firstHalf = performance.now();
      Object.defineProperty(event, 'timeStamp', { value: last });
    }
    for (const type of ['keydown', 'pointerdown']) addEventListener(type, date, true);
  });

async function atPace(page: Page, pace: 'scanner' | 'bounce', press: () => Promise<unknown>) {
  await page.evaluate((pace) => (window.pace = pace), pace);
  await press();
  await page.evaluate(() => delete window.pace);
}

export async function scan(page: Page, code: string) {
  await page.keyboard.type(code[0]);
  await atPace(page, 'scanner', () => page.keyboard.type(`${code.slice(1)}\n`));
}

/** The second tap lands on whatever is in that place by then. */
export async function doubleTap(target: Locator, gapMs = 150) {
  await target.click({ trial: true });
  const [page, { x, y, width, height }] = [target.page(), await target.boundingBox()];
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.waitForTimeout(gapMs);
  await atPace(page, 'bounce', () => page.mouse.click(x + width / 2 + 3, y + height / 2 + 3));
}

export async function doublePress(page: Page, key: string, gapMs = 150) {
  await page.keyboard.press(key);
  await page.waitForTimeout(gapMs);
  await atPace(page, 'bounce', () => page.keyboard.press(key));
}

/** A scanner presses the digit keys, which give the layout's own characters. */
export async function scanInLayout(page: Page, code: string, layout: string) {
  const session = await page.context().newCDPSession(page);
  const [first, ...rest] = [...code].map((digit) => ({
    key: layout[+digit],
    text: layout[+digit],
    code: `Digit${digit}`,
  }));
  const press = (key: object) => session.send('Input.dispatchKeyEvent', { type: 'keyDown', ...key });
  await press(first);
  await atPace(page, 'scanner', async () => {
    for (const key of rest) await press(key);
    await page.keyboard.press('Enter');
  });
}
