// The build's guesses at the patterns that modules make. test/cases/text/regexp-built-at-load has wrong ones too.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ingot, project, ROOT } from "./support.js";

const HOT_LOOP = "for (let i = 0; i < 9; i++) globalThis.found = globalThis.pattern?.test(`${i}`);";

function searchCount(entry) {
  const { status, stdout, stderr } = ingot(["build", entry, "--emit=lir"]);
  assert.equal(status, 0, stderr);
  return stdout.match(/^search_\w+\(/gm)?.length ?? 0;
}

const searchesIn = (source, others = {}) =>
  searchCount(join(project({ "main.js": `${source}\n${HOT_LOOP}`, ...others }), "main.js"));

test("a pattern that a module builds is compiled", () => {
  assert.equal(searchesIn("globalThis.pattern = new RegExp(['a', 'b'].map((letter) => `${letter}+`).join('|'));"), 1);
  assert.ok(searchCount(join(ROOT, "test/cases/text/regexp-built-at-load/main.js")) >= 10);
});

test("its parts may come from other modules", () => {
  const others = {
    "a.js": "export let part = 'a'; part += '+';",
    "b.cjs": "exports.part = require('./c.cjs');",
    "c.cjs": "module.exports = 'c';",
  };
  assert.equal(searchesIn("import { part } from './a.js'; globalThis.pattern = RegExp(part);", others), 1);
  assert.equal(searchesIn("import { part } from './b.cjs'; globalThis.pattern = RegExp(part);", others), 1);
});

test("one that depends on the run is left to the matcher", () => {
  assert.equal(searchesIn("globalThis.pattern = new RegExp(`${process.argv[2]}+`);"), 0);
  assert.equal(searchesIn("globalThis.pattern = new RegExp(String.raw([process.argv[2]]));"), 0);
});

const ENDLESS = {
  loop: "for (;;) text = 'a';",
  recursion: "const down = () => down() + down(); text = down();",
  backtracking: `text = "${"a".repeat(60)}!".replace(RegExp("(a+)+$"), "");`,
  "doubling of a text": "for (let i = 0; i < 99; i++) text += text;",
  "doubling of an array":
    "let list = ['a']; for (let i = 0; i < 99; i++) list = list.concat(list); text = list.join();",
  "nesting of arrays":
    "let list = ['a']; for (let i = 0; i < 99; i++) list = [list, list]; text = text.concat(list) + list.join();",
};

for (const [name, statements] of Object.entries(ENDLESS)) {
  test(`the build gives up on an endless ${name}`, () => {
    const source = `let text = "a"; function risk() { ${statements} return text; } globalThis.pattern = RegExp(risk());`;
    assert.equal(searchesIn(source), name === "backtracking" ? 1 : 0);
  });
}

test("a pattern that is nested too deeply does not stop the build", () => {
  assert.equal(searchesIn(`globalThis.pattern = RegExp("${"(".repeat(20000)}a${")".repeat(20000)}");`), 0);
});
