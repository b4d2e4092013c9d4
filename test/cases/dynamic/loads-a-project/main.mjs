// A project that exists only at run time is loaded by Node's rules, and shares the program's modules.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { count } from "./state.mjs";

const root = realpathSync(mkdtempSync(join(tmpdir(), "project-")));
const state = JSON.stringify(new URL("./state.mjs", import.meta.url).href);
const files = {
  "package.json": '{ "name": "theirs", "imports": { "#util/*": "./util/*.mjs" } }',
  "live.mjs": `import { count, increase, unusedByTheProgram } from ${state};
    increase(); export const seen = [count, unusedByTheProgram]; increase(); seen.push(count);`,
  "a.mjs": 'import { b } from "./b.mjs"; export function a() { return "a"; } export default b; export * from "#util/late";',
  "b.mjs": 'import { a } from "./a.mjs"; export const b = a() + "b";',
  "util/late.mjs": 'export const late = await Promise.resolve(import.meta.filename.endsWith("late.mjs"));',
  "guess.js": 'export const format = typeof require;',
  "plain.js": 'exports.named = require("dual").kind; exports.same = require("node:fs").rmSync;',
  "both.mjs": 'import { named } from "./plain.js"; import { kind } from "dual"; import data from "./data.json" with { type: "json" }; export default [named, kind, data];',
  "data.json": '\uFEFF{ "port": 1 }',
  "typed.ts": "interface Size { n: number }\r\nexport const size: Size = { n: 2 as number };",
  "hashbang.cjs": "#!/usr/bin/env node\r\nmodule.exports = [this === exports, __filename === module.id]; return;",
  "broken.mjs": "let let;",
  "lacking.mjs": 'import { nothing } from "./b.mjs";',
  "throws.cjs": 'globalThis.runs = (globalThis.runs ?? 0) + 1;\nthrow new Error("no");',
  "node_modules/dual/package.json": '{ "exports": { ".": { "import": "./m.mjs", "require": "./c.js" }, "./hidden": null } }',
  "node_modules/dual/m.mjs": 'export const kind = "import";',
  "node_modules/dual/c.js": 'exports.kind = "require";',
};
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}

const load = (name) => import(join(root, name));
const require = createRequire(join(root, "index.js"));
console.log((await load("live.mjs")).seen, count);
console.log({ ...(await load("a.mjs")) }, (await load("guess.js")).format, (await load("both.mjs")).default);
console.log(require("./plain").same === rmSync, require("./guess.js").format, require("./typed.ts").size, require("./hashbang.cjs"));
console.log((await load("b.mjs?again")) === (await load("b.mjs")), (await import(`data:text/javascript,export default ${1}`)).default);

const failing = [
  () => load("broken.mjs"),
  () => load("lacking.mjs"),
  () => load("absent.mjs"),
  () => load("util"),
  () => load("data.json"),
  () => require("dual/hidden"),
  () => require("./absent"),
  () => require("./throws.cjs"),
];
for (const run of failing) await (async () => run())().catch((error) => console.log(error.code ?? error.name));
try {
  require("./throws.cjs");
} catch (error) {
  console.log(globalThis.runs, /throws\.cjs:\d+:\d+/.exec(error.stack)[0]);
}
rmSync(root, { recursive: true });
