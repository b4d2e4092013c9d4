// Projects as they are found: a workspace installed by pnpm, old kinds of package, and what ingot lacks.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { execute, ingot, project, scratchFolder } from "./support.js";

const store = (name) => `node_modules/.pnpm/${name}/node_modules`;

test("a pnpm workspace runs after its folder is gone", () => {
  const folder = project({
    "apps/cli/main.cjs": `#!/usr/bin/env node
      const fs = require("fs"), path = require("path"), shared = require("@own/shared");
      console.log(require.main === module, process.mainModule === module, shared.isMain, shared.version, require("umd").version);
      console.log(require("umd").optional, path.relative(__dirname, shared.folder), require("@own/shared/package.json").name);
      console.log(fs.readdirSync(shared.folder + "/data", { recursive: true }), fs.statSync(shared.file).size, shared.read());
      fs.promises.readFile(shared.file, "hex").then(console.log).then(() => fs.createReadStream(shared.file).pipe(process.stdout));`,
    "libs/shared/package.json": '{ "name": "@own/shared", "main": "lib" }',
    "libs/shared/lib/index.js": `
      const folder = require("path").dirname(__dirname), file = folder + "/data/deep/a.txt";
      const read = () => require("fs").readFileSync(file, "utf8");
      module.exports = { folder, file, read, isMain: require.main === module, version: require("umd").version };`,
    "libs/shared/data/deep/a.txt": "kept",
    ...Object.fromEntries(
      [1, 2].map((version) => [
        `${store(`umd@${version}`)}/umd/index.js`,
        `(function (root, factory) {
          if (typeof define === "function" && define.amd) define(["require"], factory);
          else if (typeof module === "object") module.exports = factory(require);
          else root.umd = factory();
        })(this, function (require) {
          try { var optional = require("not-installed"); } catch (error) { optional = error.code; }
          return { version: ${version}, optional };
        });`,
      ]),
    ),
  });
  for (const [link, target] of [
    ["apps/cli/node_modules/@own/shared", "libs/shared"],
    ["apps/cli/node_modules/umd", `${store("umd@2")}/umd`],
    ["libs/shared/node_modules/umd", `${store("umd@1")}/umd`],
  ]) {
    mkdirSync(dirname(join(folder, link)), { recursive: true });
    symlinkSync(join(folder, target), join(folder, link));
  }
  const underNode = execute(process.execPath, ["apps/cli/main.cjs"], { cwd: folder }).stdout;
  assert.match(underNode, /^true true false 1 2\nMODULE_NOT_FOUND [^]*kept$/);
  const executable = join(scratchFolder(), "cli");
  const data = "apps/cli/node_modules/@own/shared/data";
  const built = ingot(["build", "--opt=0", "apps/cli/main.cjs", "--embed", data, "-o", executable], { cwd: folder });
  assert.deepEqual([built.status, built.stderr], [0, ""]);
  rmSync(folder, { recursive: true });
  assert.equal(execute(executable).stdout, underNode);
});

test("an executable has its modules, its package.json and its packages' files where the disk does not", () => {
  const folder = project({
    "package.json": '{ "type": "module", "version": "1.2.3" }',
    "src/main.js": `// né
      import fs from "node:fs";
      import banner from "banner";
      const read = (name) => fs.readFileSync(new URL(name, import.meta.url), "utf8");
      console.log(fs.realpathSync(process.argv[1]) === import.meta.filename, read("main.js").slice(0, 5), banner);
      console.log(JSON.parse(read("../package.json")).version, fs.readdirSync(import.meta.dirname));`,
    "node_modules/banner/index.js": 'module.exports = require("fs").readFileSync(__dirname + "/art/a.bin", "hex");',
    "node_modules/banner/art/a.bin": Buffer.of(0, 255),
  });
  const executable = join(scratchFolder(), "cli");
  const built = ingot(["build", "--opt=0", "src/main.js", "-o", executable], { cwd: folder });
  assert.equal(built.status, 0);
  assert.doesNotMatch(built.stderr, /banner\/index/);
  writeFileSync(join(folder, "package.json"), '{ "version": "edited" }');
  assert.equal(execute(executable).stdout, "true // né 00ff\nedited [ 'main.js' ]\n");
  rmSync(folder, { recursive: true });
  assert.equal(execute(executable).stdout, "true // né 00ff\n1.2.3 [ 'main.js' ]\n");
});

test("what is not implemented can be imported, throws its name, and is reported", () => {
  const cwd = project({
    "main.mjs": `
      import { DynamicLibrary } from "node:ffi";
      import tracing from "node:trace_events";
      import * as inspector from "inspector";
      import util from "node:util";
      class Library extends DynamicLibrary {}
      const { getHeapSnapshot, serialize } = await import("node:v8");
      for (const use of [() => new Library(), () => tracing.createTracing(), () => inspector.open(), () => process.binding("fs")])
        try { use(); } catch (error) { console.log(error.code, error.message); }
      export const later = () => [new DynamicLibrary(), getHeapSnapshot(), serialize(), util.format()];`,
  });
  const names = ["ffi.DynamicLibrary", "trace_events.createTracing", "inspector.open", "process.binding"];
  const { stdout } = ingot(["run", "--opt=0", "main.mjs"], { cwd });
  assert.equal(stdout, names.map((name) => `ERR_METHOD_NOT_IMPLEMENTED ${name} is not implemented\n`).join(""));
  assert.deepEqual(ingot(["check", "main.mjs"], { cwd }).stderr.match(/(?<=ingot's node:).*/g), [
    "trace_events lacks createTracing",
    "inspector lacks open",
    "process lacks binding",
    "ffi lacks DynamicLibrary",
    "v8 lacks getHeapSnapshot",
  ]);
});
