// The ways in which a program ends, which a recorded output cannot show.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { buildSource, execute, ingot, project } from "./support.js";

const folder = project({
  "main.mjs": `
    process.on("exit", (code) => console.log("exit", code));
    const endings = {
      unsettled: () => new Promise(() => {}),
      rejected: () => Promise.reject(new RangeError("awaited")),
      handlerThrows() {
        process.on("uncaughtException", () => { throw new Error("second"); });
        setImmediate(() => { throw new Error("first"); });
      },
      keepsCode() { process.exitCode = 3; process.exit(); },
      clearsCode() { process.exitCode = 3; process.exit(undefined); },
      writes: () => process.stdout.write("text"),
      endless: () => void setInterval(() => console.log("more"), 1),
    };
    await endings[process.argv[2]]();`,
});
const executable = join(folder, "main");
assert.equal(ingot(["build", "--opt=0", join(folder, "main.mjs"), "-o", executable]).stderr, "");

for (const [ending, status, stdout, stderr] of [
  ["unsettled", 13, "exit 13\n", /unsettled top-level await/],
  ["rejected", 1, "exit 1\n", /RangeError: awaited/],
  ["handlerThrows", 7, "", /Error: second/],
  ["keepsCode", 3, "exit 3\n", /^$/],
  ["clearsCode", 0, "exit 0\n", /^$/],
]) {
  test(`the ending ${ending} gives status ${status}`, () => {
    const result = execute(executable, [ending]);
    assert.deepEqual([result.status, result.stdout], [status, stdout]);
    assert.match(result.stderr, stderr);
  });
}

test("a global that the program never spells throws an error that names it, and can be replaced", () => {
  const source = `const name = process.argv[2];
    try { globalThis[name]; } catch (error) { console.log(error.message); }
    globalThis[name] = 1;
    console.log(globalThis[name]);`;
  const { stdout } = execute(buildSource(source, ["--opt=0"]), ["Headers"]);
  assert.match(stdout, /^Reaching the global Headers by a name .* is not implemented\n1\n$/);
});

test("a global that only a long list names is linked, unless the executable can compile it", () => {
  const names = [...Array.from({ length: 600 }, (_, index) => `name${index}`), "Headers"];
  const source = `const names = ${JSON.stringify(names)};
    console.log(new globalThis[names.at(-1)]({ a: "b" }).get("a"));`;
  const [linked, compiled] = [[], ["--eval"]].map((flags) =>
    buildSource(source, ["--opt=0", "--keep-symbols", ...flags]),
  );
  const hasCode = (path) => execute("nm", [path]).stdout.includes("fetch_headers");
  assert.deepEqual([execute(linked).stdout, hasCode(linked)], ["b\n", true]);
  assert.deepEqual([execute(compiled).stdout, hasCode(compiled)], ["b\n", false]);
});

test("a program ends when the reader of its output does", () => {
  const result = execute("sh", ["-c", '"$0" endless | head -n 1', executable], { timeout: 20_000 });
  assert.equal(result.stdout, "more\n");
  assert.match(result.stderr, /write EPIPE/);
});

test("a write that finds the disk full is an error, though nothing waits for it", () => {
  const result = execute("sh", ["-c", '"$0" writes > /dev/full', executable]);
  assert.equal(result.status, 1);
  assert.match(result.stderr, /ENOSPC/);
});
