import { defineConfig } from '@playwright/test';
import { execSync } from 'node:child_process';

/** The first has no window of its own to draw, and so runs the tests in two thirds of the time. */
const BROWSERS = ['chromium-headless-shell', 'chromium', 'google-chrome'];
const installed = execSync(`${BROWSERS.map((name) => `command -v ${name} ||`).join(' ')} true`, { encoding: 'utf8' });

export default defineConfig({
  outputDir: '../../test-results',
  forbidOnly: true,
  reporter: 'list',
  // Much of a test is waiting for a screen to rest.
  workers: 3,
  // The real window's tests take longest, and one worker runs them all, so they start first.
  projects: [
    { name: 'window', testMatch: 'window.spec.ts' },
    { name: 'browser', testIgnore: 'window.spec.ts' },
  ],
  // These only stop a hung test.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1024, height: 768 },
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: installed.trim() || undefined,
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
});
