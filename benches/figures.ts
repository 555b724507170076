// Each figure at its quick size: the CPU time that one thread of Wasm takes, and the time to open in Chromium.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/browsers";
import { host } from "../scripts/host";
import { figure, figures } from "../www/module/node";
import { report, shared } from "./harness";

const site = await host();
const browser = await chromium.launch({ executablePath: findChromium() });

function cpuMilliseconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** From a cold page, or from choosing the files, to the finished figure. */
async function openingMilliseconds(name: string, files: string[]): Promise<number> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  let start = performance.now();
  await page.goto(`${site.url}#/figures/${name}`);
  if (files.length > 0) {
    const input = page.locator("input[type=file]");
    await input.waitFor({ state: "attached" });
    start = performance.now();
    await input.setInputFiles(files);
  }
  await page.waitForFunction(() => document.querySelector(".toolbar .row:last-child :enabled"));
  const elapsed = performance.now() - start;
  await page.close();
  return elapsed;
}

const rows = [];
for (const { name, needs } of figures()) {
  const pathOf = (file: string): string => join(shared, "datasets", `${needs}`, file);
  const files = needs ? ["labels.csv", "truth.csv"].map(pathOf) : [];
  if (!files.every(existsSync)) continue;
  const [labels, truth] = files.map((file) => readFileSync(file));
  rows.push({
    figure: name,
    "CPU, ms": cpuMilliseconds(() => figure(name, { labels, truth })),
    "opens in, ms": await openingMilliseconds(name, files),
  });
}
report("Each figure at its quick size (target: opens within 2,000 ms)", rows);
await browser.close();
site.close();
