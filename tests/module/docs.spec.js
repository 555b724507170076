// Runs the examples in the docs, and follows their links.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { targetFolder } from "../../scripts/toolchain";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

for (const page of pages) {
  const text = readFileSync(page, "utf8");
  const blocks = (language) =>
    [...text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

  test(`${page}: its examples run and its links lead somewhere`, () => {
    // Inside the checkout, so that "crowdphase" resolves to this package.
    const cwd = test.info().outputPath();
    mkdirSync(cwd, { recursive: true });
    symlinkSync(resolve("tests"), join(cwd, "tests"));
    const env = {
      ...process.env,
      PATH: resolve(targetFolder(), "debug") + delimiter + process.env.PATH,
    };
    const run = (program, ...args) =>
      execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

    for (const script of blocks("sh").filter((block) => block.startsWith("crowdphase")))
      run("sh", "-ec", script);
    for (const script of blocks("js")) {
      const printed = run(process.execPath, "--input-type=module", "--eval", script);
      for (const [, promised] of script.matchAll(/console\.log.*; \/\/ (.*)/g))
        expect(printed).toContain(promised);
    }
    const links = [...text.matchAll(/]\((?!http|#)([^)#]+)/g)].map((match) => match[1]);
    expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
  });
}
