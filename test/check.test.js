// `ingot check` as a gate: how surely each finding breaks the program, and accepting one.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { ingot, project } from "./support.js";

/** Gives the status, and each finding as "file:line id likelihood". */
function check(files, ...flags) {
  const entry = Object.keys(files)[0];
  const { status, stderr } = ingot(["check", "--json", entry, ...flags], { cwd: project(files) });
  const findings = stderr.split("\n").filter(Boolean).map(JSON.parse);
  const describe = ({ file, line, id, likelihood }) => `${file ? `${basename(file)}:${line} ` : ""}${id} ${likelihood}`;
  return { status, findings: findings.map(describe).toSorted() };
}

const lines = (...texts) => texts.join("\n");

test("the project's own code is certain at the top level, and probable elsewhere unless it is caught", () => {
  const main = lines(
    'const ffi = require("node:ffi");',
    "ffi.getInt8();",
    "function start() { ffi.getInt16(); } start();",
    "if (process.argv[2]) ffi.getInt32();",
    "exports.later = () => ffi.getUint8();",
    "try { ffi.getUint16(); } catch {}",
    "try { ffi.getUint32(); } catch (error) { throw error; }",
    "exports.close = ffi.dlclose;",
  );
  const likelihoods = ["certain", "certain", "probable", "probable", "possible", "certain", "possible"];
  assert.deepEqual(check({ "main.cjs": main }), {
    status: 1,
    findings: likelihoods.map((likelihood, i) => `main.cjs:${i + 2} missing-function ${likelihood}`),
  });
});

const PACKAGE = {
  "node_modules/tool/index.js": lines(
    'const ffi = require("node:ffi");',
    "exports.rare = () => ffi.getInt8();",
    "exports.usual = function () { if (ffi.x) ffi.getInt16(); helper(); };",
    "function helper() { ffi.getInt32(); }",
    'try { require("./optional.js"); } catch {}',
  ),
  "node_modules/tool/optional.js": 'require("node:ffi").getUint8();',
  "node_modules/tool/eager.js": '(function () { require("node:ffi").getUint16(); })();',
};

test("a package's code fails the check only where it is seen to run", () => {
  const possible = ["index.js:2", "index.js:3", "index.js:4", "optional.js:1"].map(
    (at) => `${at} missing-function possible`,
  );
  assert.deepEqual(check({ "main.cjs": 'require("tool");', ...PACKAGE }), { status: 0, findings: possible });
  assert.deepEqual(check({ "main.cjs": 'require("tool").usual(); require("tool/eager.js");', ...PACKAGE }), {
    status: 1,
    findings: ["eager.js:1 missing-function certain", ...possible.with(2, "index.js:4 missing-function probable")],
  });
});

test("it knows the globals, the locale data and the system libraries", () => {
  const files = {
    "main.mjs": lines(
      'import "./careful.mjs"; import "./own.mjs"; import "node:sqlite";',
      'sessionStorage.getItem("key"); new TextEncoder();',
      'console.log((1).toLocaleString("fr"), (1).toLocaleString("de-AT"), (1).toLocaleString(["fr", "en"]));',
      'new Intl.Segmenter("ja", { granularity: "word" }); new Intl.Segmenter("ja");',
      'new Intl.Segmenter("en", { granularity: "word" });',
    ),
    "careful.mjs": 'if (typeof localStorage === "object") localStorage.clear();',
    "own.mjs": "class Storage {} new Storage();",
  };
  assert.deepEqual(check(files, "--locales", "de").findings, [
    "careful.mjs:1 missing-global possible",
    "main.mjs:2 missing-global certain",
    "main.mjs:3 missing-locale certain",
    "main.mjs:4 missing-dictionary probable",
    "main.mjs:5 missing-dictionary possible",
    "system-library possible",
  ]);
});

test("package.json accepts findings, but not what stops the build", () => {
  const main = 'require("tool/eager.js"); require("node:ffi").getInt8();';
  const accepting = (accept, text = main) => ({
    "src/main.cjs": text,
    "package.json": JSON.stringify({ ingot: { accept } }),
    ...PACKAGE,
  });
  assert.deepEqual(check(accepting(["missing-function tool", "missing-function src"])), { status: 0, findings: [] });
  assert.deepEqual(check(accepting(["missing-function tool", "missing-global src"])), {
    status: 1,
    findings: ["main.cjs:1 missing-function certain", "unused-acceptance possible"],
  });
  assert.deepEqual(check(accepting(["syntax-error src"], "let let;")), {
    status: 1,
    findings: ["main.cjs:1 syntax-error certain"],
  });
  const { status, stderr } = ingot(["check", "src/main.cjs"], { cwd: project(accepting("everything")) });
  assert.equal(status, 1);
  assert.match(stderr, /"ingot.accept" in package.json must be a list/);
});

test("the text lists what might break apart, and a build prints what is certain", () => {
  const cwd = project({ "main.mjs": "sessionStorage.clear();\ntry { localStorage.clear(); } catch {}" });
  const { stderr } = ingot(["check", "main.mjs"], { cwd });
  assert.match(stderr, /^Might break:\nmain.mjs:2:7: warning: [^]*\nWill break:\nmain.mjs:1:1: error: /);
  assert.match(stderr, /add "missing-global main.mjs" to [^]*\n1 certain, 0 probable, 1 possible, 0 accepted\n$/);
  const built = ingot(["build", "--opt=0", "main.mjs"], { cwd });
  assert.equal(built.status, 0);
  assert.deepEqual(built.stderr.match(/warning: .*/g), [
    "warning: This will fail: ingot lacks the global sessionStorage",
  ]);
});
