// Bundles the compiler into dist/. One file loads much faster than a hundred.
import { buildSync } from "esbuild";
import { writeFileSync } from "node:fs";

buildSync({
  entryPoints: ["src/index.ts"],
  outfile: "dist/index.js",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  packages: "external",
  // The library's pattern compiler is part of the bundle. These supply its intrinsics, and let unused tables go.
  inject: ["src/emit/regexp/intrinsics.ts"],
  pure: ["decodeMap", "loneProperty"],
});
// These two are compiled into the programs that use WebAssembly.
buildSync({
  entryPoints: { "wasm-describe": "src/wasm/describe.ts", "wasm-compile": "src/wasm/compile.ts" },
  outdir: "dist",
  bundle: true,
  platform: "neutral",
});
const cli = `#!/usr/bin/env node
import { main } from "./index.js";
process.exitCode = await main(process.argv.slice(2));
`;
writeFileSync("dist/cli.js", cli, { mode: 0o755 });
