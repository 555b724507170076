import { defineConfig } from "@playwright/test";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.js",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  workers: 2,
  use: {
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
    launchOptions: { executablePath: process.env.CHROMIUM, args: QUIET },
  },
});
