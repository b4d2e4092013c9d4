// Every program in test/cases behaves as it does under Node. CASES=regex picks some.
import { readdirSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";
import { CASES, casesIn, checkCase } from "./case-files.js";
import { build } from "./support.js";

const wanted = new RegExp(process.env.CASES ?? "");
const groups = readdirSync(CASES, { withFileTypes: true }).filter((item) => item.isDirectory());
for (const entry of groups.flatMap(({ name }) => casesIn(name))) {
  const name = relative(CASES, entry);
  if (wanted.test(name)) test(name, () => void checkCase(entry, build(entry)));
}
