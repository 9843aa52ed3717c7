import { AxeBuilder } from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';

/** Once it shows the words, the screen must be accessible, fit the window and have 44 px targets. */
export async function checkScreen(page: Page, screen: string, shows?: string | RegExp) {
  if (shows) await expect(page.getByText(shows).first()).toBeVisible();
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath(`${screen}.png`) });
  // The default mode opens a second page to look into frames, and no screen has one.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      screen,
    )
    .toEqual([]);
  const misfits = await page
    .locator('a, button, select, input:not([type=radio], [type=checkbox])')
    .evaluateAll((targets) =>
      targets
        .filter((target) => target.checkVisibility())
        .filter((target) => {
          const { width, height, right } = target.getBoundingClientRect();
          return Math.min(width, height) < 43.5 || right > innerWidth;
        })
        .map((target) => target.outerHTML.slice(0, 100)),
    );
  expect.soft(misfits, screen).toEqual([]);
}
