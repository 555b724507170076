import { readFileSync } from "node:fs";
import { report } from "crowdphase";
import { expect, expectAccessible, saved, test } from "./site";

const LONG = readFileSync(new URL("../fixtures/samples/long.csv", import.meta.url));

const openTab = (page, name) => page.getByRole("tab", { name }).click();

async function openFile(page, name, buffer) {
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name, mimeType: "text/csv", buffer });
  await expect(page.getByRole("heading", { name })).toBeVisible();
}

test.beforeEach(({ page }) => page.goto("#/data"));

test("every tab fills, and is accessible", async ({ page }) => {
  test.slow();
  await page.locator(".examples button").first().click();
  for (const [tab, words] of Object.entries({
    Pictures: "of the answers differ",
    Agreement: "For a paper’s methods section",
    Accuracy: "Class by class",
    Compare: "Answers were dropped at random",
    Forecast: "Are more answers worth buying?",
    Theory: "Open in the explorer",
  })) {
    await openTab(page, tab);
    await expect(page.getByRole("tabpanel")).toContainText(words, { timeout: 30_000 });
    await expectAccessible(page);
  }
});

test("the tabs give what JavaScript gives, and follow a new file", async ({ page }) => {
  const wanted = report(LONG, { parts: ["agreement"], tables: ["next-tasks"] });
  await openFile(page, "long.csv", LONG);
  await openTab(page, "Accuracy");
  await expect(page.getByRole("tabpanel")).toContainText("add a file of known labels");
  await openTab(page, "Forecast");
  await expect(page.getByRole("tabpanel")).toContainText("too wide to decide on. Known labels");
  expect(`${await saved(page, "Download next tasks")}`).toBe(wanted.tables[0]);
  await openTab(page, "Agreement");
  const paragraph = page.getByRole("textbox", { name: "Paragraph" });
  expect(await paragraph.inputValue()).toContain(wanted.paragraph.text);
  await openFile(page, "tiny.csv", Buffer.from("task,worker,label\n1,a,x\n1,b,y\n"));
  await expect(paragraph).toHaveValue(/2 answers from 2 workers on 1 task/);
});

test("the explorer opens on the fitted crowd, with none of the file's text", async ({ page }) => {
  const file = Buffer.from(
    "task,ann,bob,cyd\nsecret1,cat,cat,dog\nsecret2,dog,dog,dog\nsecret3,cat,cat,cat\n",
  );
  await openFile(page, "pets.csv", file);
  await openTab(page, "Theory");
  await page.getByRole("link", { name: "Open in the explorer" }).click();
  await expect(page.getByRole("status").first()).toContainText(/^easy/i);
  expect(page.url()).toMatch(/#\/explore\?.*alpha=1&delta=0\.333&worker_prior=[-\d.:,]+$/);
});

test("a long analysis can be cancelled, and holds up no table", async ({ page }) => {
  test.slow();
  await page.getByRole("button", { name: /million/i }).click();
  await openTab(page, "Compare");
  const panel = page.getByRole("tabpanel");
  await expect(panel.getByRole("progressbar")).toBeVisible();
  expect((await saved(page, "Download labels")).length).toBeGreaterThan(1e6);
  await panel.getByRole("button", { name: "Cancel" }).click();
  await expect(panel.getByRole("button", { name: "Start again" })).toBeVisible();
  await openTab(page, "Agreement");
  await expect(panel).toContainText("Krippendorff", { timeout: 30_000 });
});
