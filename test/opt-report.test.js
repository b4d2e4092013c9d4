// `--opt-report`, in its three forms.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BENCHMARKS } from "./opt-support.js";
import { ingot, project } from "./support.js";

const PROGRAM = `const markup = "</code><script>alert(1)</script>\x1b[31m";
let calls = 0;
function once() { return markup; }
function* numbers() { for (let i = 0; i < 9; i++) yield i; }
function work(table: any, kept: object[]) {
  for (let i = 0; i < 100; i++) {
    calls = i;
    table[String(i)]("<b>\x1b");
    kept.push({ "<img>": i });
  }
}
work(JSON.parse(once()), [...numbers()].map(() => ({})));
`;
const entry = join(project({ "main.ts": PROGRAM }), "main.ts");

function report(path, flag) {
  const result = ingot(["build", path, flag], { cwd: project({}) });
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}

/** Gives a function from a piece of source text to the notes on its line. */
function notesOf(path) {
  const [{ notes }] = JSON.parse(report(path, "--opt-report=json")).files;
  const lines = readFileSync(path, "utf8").split("\n");
  return (code) =>
    notes
      .filter(({ line }) => lines[line - 1].includes(code))
      .map(({ kind, text }) => `${kind}: ${text}`)
      .join("\n");
}

test("it names the shape of p in element_fetch, and the representations around it", () => {
  const on = notesOf(join(BENCHMARKS, "core/element_fetch.ts"));
  assert.match(on("const p ="), /^value: p: Point \{x: \w+, y: double\}$/m);
  assert.match(on("function sum"), /^fast: sum\(points: array of \(Point .*\)\) returns double$/m);
  assert.match(on("i < points.length"), /^loop: .*i: integer/m);
  assert.match(on("i < points.length"), /^loop: .*s: double/m);
});

test("it names the guard that odd_element fails", () => {
  assert.match(notesOf(join(BENCHMARKS, "surprise/odd_element.ts"))("samples[i].value"), /^guard: .*not a number/m);
});

test("it says what is left in a loop, and why a function has no fast version", () => {
  const on = notesOf(entry);
  assert.match(on("function once"), /^generic: .*no loop or recursion/);
  assert.match(on("function* numbers"), /^fast: .*suspended/);
  assert.match(on("calls = i"), /^box: .*module's/m);
  assert.match(on("table[String"), /^call: .*not known at build time/m);
  assert.match(on("kept.push"), /^allocation: allocates \{<img>: int\}/m);
  assert.match(on("kept.push"), /^barrier: /m);
});

test("text is the default, has hints, and passes on no control character", () => {
  const text = report(entry, "--opt-report");
  assert.match(text, /main\.ts:7: calls = i;\n +box .*\n +Hint: Accumulate in a local variable/);
  assert.ok(!text.includes("\x1b"));
});

test("the page escapes source text, and fetches nothing", () => {
  const page = report(entry, "--opt-report=html");
  assert.ok(page.includes("&#60;script&#62;alert(1)") && page.includes("&#60;img&#62;: int"));
  assert.doesNotMatch(page, /<(script|img|link)|url\(|href="[^#]/);
});
