// Which WebAssembly modules the build compiles, and what it links for them. test/cases/wasm tries their behaviour.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CASES } from "./case-files.js";
import { build, buildSource, execute, project } from "./support.js";

const MODULE = readFileSync(join(CASES, "wasm/interface/legacy.wasm"));
/** Only the validator has this text. */
const hasCompiler = (executable) => readFileSync(executable).includes("invalid rethrow label");

test("the build compiles constant bytes, and the file that a package names", () => {
  // A custom section with a name of one letter makes each a module of its own.
  const variant = (letter) => Buffer.concat([MODULE, Buffer.from([0, 2, 1, letter.charCodeAt(0)])]);
  const folder = project({
    // Reached by a computed name, the constructors link no compiler.
    "main.cjs": `
      const construct = (name, argument) => Reflect.construct(Reflect.get(WebAssembly, name), [argument]);
      const visible = [Buffer.from("${variant("a").toString("base64")}", "base64"), Uint8Array.from([${[...variant("b")]}]), require("kernel")];
      for (const bytes of visible) console.log(construct("Instance", construct("Module", bytes)).exports.choose(21));
      try {
        construct("Module", visible[0].subarray(0, -4));
      } catch (error) {
        console.log(error.message);
      }`,
    "node_modules/kernel/index.js": `
      const locate = (name) => [__dirname, name].join("/");
      module.exports = require("fs").readFileSync(locate("kernel.wasm"));`,
    "node_modules/kernel/kernel.wasm": variant("c"),
  });
  const executable = build(join(folder, "main.cjs"), ["--opt=0"]);
  rmSync(join(folder, "node_modules"), { recursive: true });
  assert.ok(!hasCompiler(executable));
  assert.match(execute(executable).stdout, /^42\n42\n42\nReaching WebAssembly's compiler by a computed name/);
});

test("a program that only tests for WebAssembly does not carry its compiler", () => {
  const executable = buildSource('console.log(typeof WebAssembly === "object");', ["--opt=0"]);
  assert.equal(execute(executable).stdout, "true\n");
  assert.ok(!hasCompiler(executable));
});
