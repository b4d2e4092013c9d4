// Writes stdlib/node/missing.json: the functions, classes and methods that Node's modules have and ingot's lack.
// It runs one program that lists them all, under Node and compiled.
//
//   node scripts/node-gaps.js [--node PATH]
//
// Plain values and accessors cannot have stand-ins, so the ones that are missing are printed instead.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";

const LIST = "stdlib/node/missing.json";
/** Some parts are linked only into a program that spells their names. */
const PART_NAMES = readFileSync("stdlib/web/globals.ts", "utf8").match(/(?<= as "\w*\.)\w+/g);

const { values: options } = parseArgs({ options: { node: { type: "string", default: process.execPath } } });

/** Runs in the program. Gives, by path, "function", "object" or "value". A class's inherited members are its own too. */
function describe(exports) {
  const kinds = typeof exports === "function" ? { default: "function" } : {};
  const kindOf = (value) => (value !== null && /function|object/.test(typeof value) ? typeof value : "value");
  const isPublic = (key) =>
    /^(?!k[A-Z]\w*Listeners|(length|name|prototype|arguments|caller|constructor)$)[a-z]/i.test(key);
  for (const name of Object.getOwnPropertyNames(exports).filter(isPublic)) {
    kinds[name] = kindOf(exports[name]);
    if (kinds[name] !== "function" || !/^[A-Z]/.test(name)) continue;
    for (const [path, start] of [
      [name, exports[name]],
      [`${name}.prototype`, exports[name].prototype],
    ]) {
      const ends = [undefined, null, Object.prototype, Function.prototype];
      for (let holder = start; !ends.includes(holder); holder = Object.getPrototypeOf(holder)) {
        for (const key of Object.getOwnPropertyNames(holder).filter(isPublic)) {
          const isMethod = typeof Object.getOwnPropertyDescriptor(holder, key).value === "function";
          kinds[`${path}.${key}`] ??= holder !== start ? "inherited" : isMethod ? "function" : "value";
        }
      }
    }
  }
  return kinds;
}

function survey(program, args) {
  return JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }));
}

const modules = survey(options.node, ["-p", "JSON.stringify(module.constructor.builtinModules)"])
  .map((name) => name.replace("node:", ""))
  .filter((name) => !name.startsWith("_"))
  .toSorted();
const writeList = (listOf) =>
  writeFileSync(LIST, `${JSON.stringify(Object.fromEntries(modules.map((name) => [name, listOf(name)])), null, 2)}\n`);

const folder = mkdtempSync(join(tmpdir(), "node-gaps-"));
const earlier = readFileSync(LIST);
try {
  const [source, executable] = [join(folder, "survey.cjs"), join(folder, "survey")];
  const rows = modules.map((name) => `"${name}": describe(require("node:${name}"))`);
  const spelt = [...PART_NAMES, "fork"].map((name) => `process.${name};`).join("");
  writeFileSync(source, `${spelt}${describe}\nconsole.log(JSON.stringify({ ${rows} }));`);
  writeList(() => "");
  execFileSync(process.execPath, ["dist/cli.js", "build", "--opt=0", source, "-o", executable], { stdio: "inherit" });
  const [node, ingot] = [survey(options.node, [source]), survey(executable, [])];
  writeList((name) => {
    const absent = Object.keys(node[name]).filter(
      (path) => !(path in ingot[name]) && (!path.includes(".") || path.split(".")[0] in ingot[name]),
    );
    // Programs test for these objects of `process` before they use them.
    const hasStandIn = (path) =>
      node[name][path] === "function" || (node[name][path] === "object" && name !== "process");
    const values = absent.filter((path) => !hasStandIn(path) && node[name][path] !== "inherited");
    if (values.length > 0) console.log(`${name}: ${values.join(" ")}`);
    return absent.filter(hasStandIn).join(" ");
  });
} catch (error) {
  writeFileSync(LIST, earlier);
  throw error;
} finally {
  rmSync(folder, { recursive: true });
}
