// Lints, type check, Rust tests, and tests of the built module and page.
import { findChromium, findFirefox } from "./browsers";
import { run, runPackage } from "./shell";
import { findToolchain, WASM_TARGET } from "./toolchain";

findToolchain();
const strict = ["--", "--deny=warnings"];
const wasm = ["--lib", "--no-default-features", `--target=${WASM_TARGET}`];
run("cargo", "fmt", "--check");
run("cargo", "clippy", "--locked", "--all-targets", ...strict);
run("cargo", "clippy", ...wasm, ...strict);
run("cargo", "clippy", ...wasm, "--features=full", ...strict);
runPackage("@biomejs/biome/bin/biome", "ci", "--error-on-warnings");
runPackage("typescript/bin/tsc");
run("cargo", "test");

process.env.CHROMIUM = findChromium();
process.env.FIREFOX = findFirefox() ?? "";
runPackage("@playwright/test/cli.js", "test");
