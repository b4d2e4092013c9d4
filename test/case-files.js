// A case is `name.ts` with `name.out`, or a folder with `main.*` and `main.out`: a program, and what Node
// prints for it. Comment lines add to that: `// args: a b`, `// stdin: file`, `// exit: 1`, `// stderr: text`.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, ROOT } from "./support.js";

export const CASES = join(ROOT, "test/cases");
const SOURCE = /\.[cm]?[jt]sx?$/;
const expectedOf = (entry) => entry.replace(SOURCE, ".out");

export function casesIn(group) {
  const folder = join(CASES, group);
  const entriesOf = (item) => {
    const path = join(folder, item.name);
    if (!item.isDirectory()) return [path];
    return readdirSync(path).flatMap((name) => (name.startsWith("main.") ? [join(path, name)] : []));
  };
  const entries = readdirSync(folder, { withFileTypes: true }).flatMap(entriesOf);
  return entries.filter((path) => SOURCE.test(path) && existsSync(expectedOf(path)));
}

/** Runs the case's executable, checks it against Node's results, and returns the run. */
export function checkCase(entry, executable, env = {}) {
  const directive = (name) => new RegExp(`^// ${name}: (.*)$`, "m").exec(readFileSync(entry, "utf8"))?.[1].trim();
  const cwd = dirname(entry);
  const input = directive("stdin") ? readFileSync(join(cwd, directive("stdin"))) : "";
  const result = execute(executable, directive("args")?.split(" "), { cwd, env, input });
  assert.equal(result.status, Number(directive("exit") ?? 0), `${result.signal ?? ""} ${result.stderr}`);
  assert.equal(result.stdout, readFileSync(expectedOf(entry), "utf8"));
  assert.ok(result.stderr.includes(directive("stderr") ?? ""), result.stderr);
  return result;
}
