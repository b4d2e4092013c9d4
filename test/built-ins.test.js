// The shortcuts of the built-ins are taken. The programs in test/cases check that they stay right.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fastVersions } from "./opt-support.js";
import { ingot, project, ROOT } from "./support.js";

const entryOf = (source) => join(project({ "main.js": source }), "main.js");

function emitted(entry, form) {
  const { status, stdout, stderr } = ingot(["build", entry, `--emit=${form}`]);
  assert.equal(status, 0, stderr);
  return stdout;
}

const searchCount = (entry) => emitted(entry, "lir").match(/^search_\w+\(/gm)?.length ?? 0;

test("a regular-expression literal is compiled where it may be hot", () => {
  assert.equal(
    searchCount(entryOf("for (let i = 0; i < 9; i++) globalThis.found = /a+b/.test(`${i}`) || /(a)\\1/.test('');")),
    1,
  );
  assert.equal(searchCount(entryOf("console.log(/a+b/.test('ab'));")), 0);
  assert.ok(searchCount(join(ROOT, "test/cases/text/regexp-literals-in-hot-code.js")) >= 20);
});

test("a loop over an array's entries makes no iterator and no pair", async () => {
  const entry = entryOf(`
    function last(list) {
      let found = -1;
      for (const [index, value] of list.entries()) if (value > 1) found = index;
      return found;
    }
    for (let i = 0; i < 9; i++) console.log(last([1, 2, i]));`);
  const fast = (await fastVersions(entry))("last");
  assert.deepEqual([fast.loopCount, fast.inLoops("call"), fast.inLoops("allocation")], [1, [], []]);
});

test("a generator needs a handler for its loop only if it has a try block", () => {
  const loop = "for (const item of items) yield item;";
  const hasHandler = (body) => /\bCaught\b/.test(emitted(entryOf(`function* each(items) { ${body} } each([]);`), "ir"));
  assert.deepEqual([hasHandler(loop), hasHandler(`try { ${loop} } finally { items = 0; }`)], [false, true]);
});
