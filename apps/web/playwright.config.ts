import { defineConfig } from "@playwright/test";

const [port, folder] = [47315, "/any/folder/"];
const url = `http://localhost:${port}${folder}`;

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  // These only end a test that hangs. None is about speed.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: url,
    viewport: { width: 1280, height: 800 },
    serviceWorkers: "block",
  },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: process.env.CHROMIUM } } },
    {
      name: "firefox",
      // These tests need emulation, permissions or double clicks that Playwright has only in Chromium.
      grepInvert: /@chromium/,
      // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.65 sends it
      // emulation.setMediaFeaturesOverride, which Firefox 153 does not know.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX },
      },
    },
  ],
  webServer: { command: `vite preview --strictPort --port ${port} --base ${folder}`, url },
});
