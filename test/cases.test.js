// Every program in test/cases behaves as it does under Node. CASES=regex picks some.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { describe, test } from "node:test";
import { CASES, casesIn, checkCase } from "./case-files.js";
import { buildInBackground } from "./support.js";

const wanted = new RegExp(process.env.CASES ?? "");
const groups = readdirSync(CASES, { withFileTypes: true }).filter((item) => item.isDirectory());
describe("cases", { concurrency: availableParallelism() }, () => {
  for (const entry of groups.flatMap(({ name }) => casesIn(name))) {
    const name = relative(CASES, entry);
    if (wanted.test(name)) test(name, async () => void checkCase(entry, await buildInBackground(entry)));
  }
});
