import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.ts';

// No test is about time, so the limits are only there to end a hang.
export default defineConfig({
  testDir: 'tests',
  globalSetup: './tests/setup.ts',
  forbidOnly: true,
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  // A service worker would hide requests from the tests that refuse them.
  use: { launchOptions, serviceWorkers: 'block', actionTimeout: 60_000 },
});
