// The programs that make each speculation wrong enter fast versions, leave them, and still behave as under Node.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { casesIn, checkCase } from "./case-files.js";
import { statsOf } from "./opt-support.js";
import { build } from "./support.js";

for (const entry of casesIn("guards")) {
  test(basename(entry), () => {
    const stats = statsOf(checkCase(entry, build(entry, ["--opt=all", "--fail-guards=3", "--stats"])));
    const own = stats.exits.filter(({ file }) => file.endsWith(basename(entry)));
    assert.ok(stats.fast_entries > 0 && own.length > 0, JSON.stringify(stats));
  });
}
