import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cache, output, run } from "./shell";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/** Puts a Rust that can build Wasm first on PATH, installing one if need be. */
export function findToolchain(): void {
  if (existsSync(output("rustc", "--print", "target-libdir", "--target", WASM_TARGET) ?? ""))
    return;
  if (!output("micromamba", "--version")) {
    console.error(`Rust has no ${WASM_TARGET} target yet: adding it with rustup.`);
    run("rustup", "target", "add", WASM_TARGET);
    return;
  }
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  console.error(
    `The Rust on PATH has no ${WASM_TARGET} target: using conda-forge's, in ${prefix}.`,
  );
  if (!existsSync(join(prefix, "lib", "rustlib", WASM_TARGET))) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", "create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", ...packages);
  }
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
}

/** Cargo's output folder, wherever its settings put it. */
export function targetFolder(): string {
  const metadata = output("cargo", "metadata", "--no-deps", "--format-version", "1");
  return JSON.parse(metadata ?? "{}").target_directory ?? "target";
}
