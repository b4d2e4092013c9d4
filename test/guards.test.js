// The programs that make each speculation wrong enter fast versions, leave them, and still behave as under Node.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { test } from "node:test";
import { CASES, casesIn, checkCase } from "./case-files.js";
import { statsOf } from "./opt-support.js";
import { build } from "./support.js";

for (const entry of casesIn("guards")) {
  test(basename(entry), () => {
    const stats = statsOf(checkCase(entry, build(entry, ["--opt=all", "--fail-guards=3", "--stats"])));
    const own = stats.exits.filter(({ file }) => file.endsWith(basename(entry)));
    assert.ok(stats.fast_entries > 0 && own.length > 0, JSON.stringify(stats));
  });
}

test("a deep recursion fits the stack though each level exits", () => {
  const entry = join(CASES, "limits/recursion-9000-deep.ts");
  checkCase(entry, build(entry, ["--opt=all", "--fail-guards=1"]));
});
