// Bundles the compiler into dist/. One file loads much faster than a hundred.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { visitorKeys } from "oxc-parser";

const COMMON = { bundle: true, platform: "node", format: "esm", target: "node20", packages: "external" };

/** The run-time compiler shares files with code that needs Node or a native package. It must use none of that. */
const RUN_TIME_IMPORTS = ["acorn"];
const dropUnusedImports = {
  name: "drop-unused-imports",
  setup({ onResolve, onLoad, resolve }) {
    onLoad({ filter: /./, namespace: "keys" }, () => ({ contents: JSON.stringify({ visitorKeys }), loader: "json" }));
    onResolve({ filter: /./ }, async ({ path, importer, resolveDir, pluginData }) => {
      if (pluginData || !importer) return undefined;
      if (path === "oxc-parser" && importer.endsWith("walk.ts")) return { path, namespace: "keys" };
      if (!path.startsWith(".")) return { path, external: true, sideEffects: false };
      return {
        ...(await resolve(path, { kind: "import-statement", resolveDir, pluginData: "inner" })),
        sideEffects: false,
      };
    });
  },
};

const [, { metafile }] = await Promise.all([
  build({
    ...COMMON,
    entryPoints: ["src/index.ts"],
    outfile: "dist/index.js",
    // The library's pattern compiler is part of the bundle. These supply its intrinsics, and let unused tables go.
    inject: ["src/emit/regexp/intrinsics.ts"],
    pure: ["decodeMap", "loneProperty"],
  }),
  build({
    ...COMMON,
    entryPoints: ["src/dynamic/index.ts"],
    outfile: "dist/dynamic.js",
    metafile: true,
    plugins: [dropUnusedImports],
  }),
]);
const stray = metafile.outputs["dist/dynamic.js"].imports.filter(({ path }) => !RUN_TIME_IMPORTS.includes(path));
if (stray.length > 0) throw new Error(`dist/dynamic.js needs ${stray.map(({ path }) => path).join(", ")}`);

// These two are compiled into the programs that use WebAssembly.
await build({
  entryPoints: { "wasm-describe": "src/wasm/describe.ts", "wasm-compile": "src/wasm/compile.ts" },
  outdir: "dist",
  bundle: true,
  platform: "neutral",
});

const digest = createHash("sha1").update(readFileSync("dist/index.js")).update(readFileSync("package-lock.json"));
const name = digest.digest("hex").slice(0, 16);
writeFileSync("dist/index.digest", name);
await build({
  ...COMMON,
  entryPoints: ["src/cli/launch.ts"],
  outfile: "dist/cli.js",
  banner: { js: "#!/usr/bin/env node" },
  define: { BUNDLE_DIGEST: JSON.stringify(name) },
});
