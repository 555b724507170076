// A thousand runs in a row in Chromium: what the page holds as they go by, and whether any result is stale.
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../scripts/browsers";
import { host } from "../scripts/host";
import { report } from "./harness";

const RUNS = Number(process.env.CROWDPHASE_RUNS ?? 1000);
const CHECKPOINTS = [0.1, 0.4, 0.7, 1].map((share) => Math.round(share * RUNS));

/** Runs in the page and in each worker: notes the memory of every Wasm instance. */
const NOTE_MEMORIES = `{
  globalThis.__name = (value) => value;
  globalThis.memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...inputs) => {
    const instance = await instantiate(...inputs);
    memories.push(instance.exports.memory);
    return instance;
  };
}`;
const WASM_BYTES = "memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0)";

interface Trial {
  link: string;
  /** In the page: starts run number `run`, and gives the text that only its result shows. */
  start(run: number): string;
}

const TRIALS: Record<string, Trial> = {
  simulations: {
    link: "simulate?mu=0.5&delta=0.3&workers=200",
    start(run) {
      const box = document.querySelector('[aria-label="Workers N"]') as HTMLInputElement;
      box.value = `${201 + (run % 50)}`;
      box.dispatchEvent(new Event("change"));
      return `${box.value} workers gave`;
    },
  },
  "fits of a file": {
    link: "data",
    start(run) {
      const tasks = 500 + (run % 50);
      const line = (_: unknown, n: number) => `${n >> 2},${n % 97},${((n * n) % 7) & 1}\n`;
      const dataTransfer = new DataTransfer();
      const lines = ["task,worker,label\n", ...Array.from({ length: 4 * tasks }, line)];
      dataTransfer.items.add(new File(lines, "job.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      // Some runs are cut short by the next.
      if (run % 10 === 0) dispatchEvent(new DragEvent("drop", { dataTransfer }));
      return `of ${tasks} tasks`;
    },
  },
};

const site = await host();
const browser = await chromium.launch({ executablePath: findChromium() });

async function open(link: string): Promise<Page> {
  const page = await browser.newPage({ serviceWorkers: "block", reducedMotion: "reduce" });
  await page.addInitScript(NOTE_MEMORIES);
  await page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: NOTE_MEMORIES + (await response.text()) });
  });
  await page.goto(`${site.url}#/${link}`);
  await page.waitForTimeout(1500);
  return page;
}

/** Throws if a run's own result does not come. */
function runs(page: Page, { start }: Trial, from: number, to: number): Promise<void> {
  return page.evaluate(`(async () => {
    for (let run = ${from}; run < ${to}; run++) {
      const [wanted, deadline] = [({ ${start} }).start(run), performance.now() + 20000];
      const main = document.querySelector("main");
      while (!main.textContent.includes(wanted) || main.querySelector("[aria-busy=true]")) {
        if (performance.now() > deadline) throw new Error("run " + run + " shows a stale result");
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    }
  })()`);
}

async function holdings(page: Page): Promise<Record<string, number>> {
  const session = await page.context().newCDPSession(page);
  // What a finaliser lets go is only freed by the next collection.
  for (let round = 0; round < 3; round++) {
    await page.waitForTimeout(200);
    await session.send("HeapProfiler.collectGarbage");
  }
  const heap = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  const wasm = await Promise.all(
    [page, ...page.workers()].map((scope) => (scope as Page).evaluate<number>(WASM_BYTES)),
  );
  return {
    "JS heap, MB": heap.usedSize / 1e6,
    "Wasm, MB": wasm.reduce((a, b) => a + b) / 1e6,
    workers: page.workers().length,
    nodes,
    listeners: jsEventListeners,
  };
}

for (const [name, trial] of Object.entries(TRIALS)) {
  const page = await open(trial.link);
  const rows = [];
  for (const [index, done] of CHECKPOINTS.entries()) {
    await runs(page, trial, CHECKPOINTS[index - 1] ?? 0, done);
    rows.push({ runs: done, ...(await holdings(page)) });
  }
  report(`What the page holds after ${name} in a row (target: no growth)`, rows);
  await page.close();
}

await browser.close();
site.close();
