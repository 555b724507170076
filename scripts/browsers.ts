import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { output, run, runPackage } from "./shell";

function onPath(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Installs a Debian package, where that needs no password. */
function installed(name: string): boolean {
  if (process.getuid?.() !== 0 || !output("apt-get", "--version")) return false;
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", name, "fonts-dejavu-core");
  return true;
}

/** The path of Chromium: the setting CHROMIUM, one on PATH, or one that this installs. */
export function findChromium(): string {
  const find = () => onPath("chromium", "chromium-browser", "google-chrome", "chrome");
  const found = process.env.CHROMIUM ?? find() ?? (installed("chromium") ? find() : undefined);
  if (found) return found;
  if (!existsSync(chromium.executablePath()))
    runPackage("@playwright/test/cli.js", "install", "chromium");
  return chromium.executablePath();
}

/** The path of Firefox: the setting FIREFOX, one on PATH, or Debian's if this may install it. */
export function findFirefox(): string | undefined {
  const find = () => onPath("firefox-esr", "firefox");
  return process.env.FIREFOX ?? find() ?? (installed("firefox-esr") ? find() : undefined);
}
