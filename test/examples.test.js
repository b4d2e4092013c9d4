// The examples that use Node's modules.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { build, execute, outputReader, project, ROOT } from "./support.js";

const example = (name) => build(join(ROOT, "examples", name), ["--opt=0"]);

test("the command-line example", () => {
  const executable = example("word-count.ts");
  const cwd = project({ "a.txt": "The cat saw the dog.\nTHE dog ran." });
  assert.equal(execute(executable, ["--top", "2", "a.txt"], { cwd }).stdout, "      3 the\n      2 dog\n");
  assert.equal(execute(executable, [], { input: "é É" }).stdout, "      2 é\n");
  const missing = execute(executable, ["b.txt"], { cwd });
  assert.deepEqual([missing.status, missing.stderr.includes("ENOENT")], [1, true]);
});

test("the server example", async (t) => {
  const server = spawn(example("server.ts"), ["0"]);
  t.after(() => server.kill());
  const [url] = await outputReader(server.stdout)(/http:\S+(?=\n)/);
  const ask = (method, body) => fetch(`${url}/greeting`, { method, body });
  assert.equal((await ask("GET")).status, 404);
  assert.equal((await ask("PUT", "hello")).status, 204);
  assert.equal((await ask("PUT", Buffer.alloc(3 << 20))).status, 413);
  assert.equal(await (await ask("GET")).text(), "hello");
  assert.equal((await ask("DELETE")).status, 204);
});
