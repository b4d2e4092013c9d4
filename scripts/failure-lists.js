// Lists of the tests of an outside suite that fail, kept as files with one name on each line.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function readList(file) {
  return new Set(existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : []);
}

/** Tests that were not run keep their place in the list. */
export function updateList(file, run, failed) {
  const names = readList(file);
  for (const name of run) names.delete(name);
  for (const name of failed) names.add(name);
  mkdirSync(dirname(file), { recursive: true });
  const lines = Array.from(names, (name) => `${name}\n`);
  writeFileSync(file, lines.toSorted().join(""));
}
