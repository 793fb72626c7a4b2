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
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `vite preview --strictPort --port ${port} --base ${folder}`, url },
});
