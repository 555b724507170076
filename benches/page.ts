// The Explore view in Chromium: what it loads, and what a frame costs while each slider moves.
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../scripts/browsers";
import { host } from "../scripts/host";
import { median, report } from "./harness";

const FRAMES = 150;
/** For each slider, the positions between which it swings: in and out of the hard phase. */
const SWINGS: Record<string, [number, number]> = {
  μ: [-2.3, -1],
  λ: [0.1, 0.9],
  β: [0.2, 0.8],
  α: [-1, 1],
  Δ: [0.012, 0.038],
};

const site = await host();
const browser = await chromium.launch({ executablePath: findChromium() });

async function explore(query = "", prepare: (page: Page) => unknown = () => {}): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    deviceScaleFactor: 2,
    serviceWorkers: "block",
  });
  // tsx wraps the functions that are sent to the page in this helper.
  await page.addInitScript("globalThis.__name = (value) => value");
  await prepare(page);
  await page.goto(`${site.url}#/explore${query}`);
  await page.locator("[data-chart=phases] canvas").waitFor();
  await page.waitForTimeout(1500);
  return page;
}

async function frameCost(page: Page, symbol: string): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async (): Promise<number> => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
  };
  const [low, high] = SWINGS[symbol] ?? [0, 0];
  const slider = page.getByRole("slider", { name: symbol });
  const swing = () =>
    slider.evaluate(
      async (input: HTMLInputElement, { low, high, frames }) => {
        for (let frame = 0; frame < frames; frame++) {
          input.value = `${low + ((high - low) * Math.abs((frame % 50) - 25)) / 25}`;
          input.dispatchEvent(new Event("input", { bubbles: true }));
          await new Promise(requestAnimationFrame);
        }
      },
      { low, high, frames: FRAMES },
    );
  const before = await busy();
  await swing();
  return (1000 * ((await busy()) - before)) / FRAMES;
}

/** From the page's request for a phase diagram to the worker's reply. */
async function diagramTime(symbol: string): Promise<number> {
  const times: number[] = [];
  const page = await explore("", async (page) => {
    await page.exposeFunction("record", (time: number) => times.push(time));
    await page.addInitScript(() => {
      const post = Worker.prototype.postMessage as (message: unknown) => void;
      Worker.prototype.postMessage = function (message: { path?: string[] }) {
        const start = performance.now();
        const done = () => Reflect.get(globalThis, "record")(performance.now() - start);
        if (message.path?.[0] === "diagram") this.addEventListener("message", done, { once: true });
        post.call(this, message);
      };
    });
  });
  for (let press = 0; press < 9; press++) {
    await page.getByRole("slider", { name: symbol }).press("ArrowRight");
    await page.waitForTimeout(300);
  }
  await page.close();
  return median(times.slice(1));
}

const bodies = new Map<string, Promise<Buffer>>();
const first = await explore("", (page) =>
  page.on("response", (response) => bodies.set(response.url(), response.body())),
);
const sizes = (await Promise.all(bodies.values())).map((body) => gzipSync(body).length / 1000);
await first.close();
report("All that the first view loads (target: 600 kB)", [
  { files: sizes.length, "kB gzipped": sizes.reduce((a, b) => a + b) },
]);

const frames = [];
for (const [prior, symbols] of Object.entries({ discrete: "μλβαΔ", gaussian: "μΔ", beta: "μΔ" })) {
  for (const slider of symbols) {
    const page = await explore(`?prior=${prior}`);
    frames.push({ prior, slider, "ms a frame": await frameCost(page, slider) });
    await page.close();
  }
}
report(
  "Main-thread time per frame, painting included, at twice the pixel density (target: 8 ms)",
  frames,
);

const diagrams = [];
for (const slider of "λβα") diagrams.push({ slider, ms: await diagramTime(slider) });
report("The whole phase diagram, in the worker (target: 100 ms)", diagrams);

await browser.close();
site.close();
