// Builds the Wasm and the JavaScript module into pkg/, and unless --quick, the site into dist/.
import { runPackage } from "./shell";
import { buildWasm } from "./wasm";

const quick = process.argv.includes("--quick");
buildWasm(quick);
runPackage("typescript/bin/tsc", "--project", "www/module");
if (!quick) runPackage("vite/bin/vite.js", "build", "--logLevel=warn");
