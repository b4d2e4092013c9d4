// Whatever happens to the cache or to a build, the executable is right or is not there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cachedHeaders } from "../dist/index.js";
import { CLI, execute, ingot, outputReader, project, scratchFolder } from "./support.js";

const PROGRAM = { "main.ts": 'let sum = 0; for (let i = 0; i < 100; i++) sum += i; console.log("sum", sum);' };
const BUILD = ["build", "main.ts"];

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

/** A project, and a cache of its own that holds only the library, which is too slow to compile again. */
function setUp(CC = process.env.CC) {
  const cwd = project(PROGRAM);
  const started = Date.now() - 1000;
  assert.equal(ingot([...BUILD, "-o", join(scratchFolder(), "first")], { cwd, env: { CC } }).status, 0);
  const [, shared] = /"cache".*"detail":"(.*), \d/.exec(ingot(["doctor", "--json"]).stdout);
  const cache = scratchFolder();
  const filter = (path) => path.endsWith("libraries") || statSync(path).mtimeMs >= started;
  cpSync(join(shared, "libraries"), join(cache, "libraries"), { recursive: true, filter });
  return { cwd, cache, env: { INGOT_CACHE: cache } };
}

test("damaged entries are made again, and the same input gives the same bytes", () => {
  const { cwd, cache, env } = setUp();
  const built = () => {
    assert.equal(ingot(["run", "main.ts"], { cwd, env }).stdout, "sum 4950\n");
    assert.equal(ingot([...BUILD, "--backend=cc", "-o", "through-c"], { cwd, env }).stderr, "");
    assert.equal(ingot(BUILD, { cwd, env }).stderr, "");
    return Buffer.concat(["main", "through-c"].map((name) => readFileSync(join(cwd, name))));
  };
  const first = built();
  const entries = ["objects", "executables", "sources"].flatMap((area) => filesIn(join(cache, area)));
  const index = filesIn(join(cache, "libraries")).filter((path) => path.endsWith(".index"));
  for (const path of entries) writeFileSync(path, readFileSync(path, "latin1").replaceAll("sum", "bad"), "latin1");
  assert.ok(built().equals(first));
  for (const path of [...entries, ...index]) writeFileSync(path, readFileSync(path).subarray(0, 20));
  assert.ok(built().equals(first));
});

test("a damaged header is written again", () => {
  const headers = new Map([["generated/sample.h", `// ${scratchFolder()}\n`]]);
  const folder = cachedHeaders(headers);
  const path = join(folder, "generated/sample.h");
  writeFileSync(path, "#error damaged\n");
  assert.equal(cachedHeaders(headers), folder);
  assert.equal(readFileSync(path, "utf8"), headers.get("generated/sample.h"));
  rmSync(folder, { recursive: true });
});

test("parallel builds share a cache and an output", async () => {
  const { cwd, env } = setUp();
  const start = () => spawn(process.execPath, [CLI, ...BUILD], { cwd, env: { ...process.env, ...env } });
  const endings = await Promise.all([start(), start(), start()].map((child) => once(child, "exit")));
  assert.deepEqual(
    endings.map(([status]) => status),
    [0, 0, 0],
  );
  assert.deepEqual(readdirSync(cwd), ["main", "main.ts"]);
  assert.equal(execute(join(cwd, "main")).stdout, "sum 4950\n");
});

const hasCcache = execute("ccache", ["--version"]).status === 0;

test("ccache takes every compilation, and answers it the second time", { skip: !hasCcache && "needs ccache" }, () => {
  const compiler = process.env.CC ?? "cc";
  const { cwd, cache, env } = setUp(compiler);
  const withCcache = { ...env, CC: `ccache ${compiler}`, CCACHE_DIR: scratchFolder() };
  const counted = (pattern) =>
    [...execute("ccache", ["--print-stats"], { env: withCcache }).stdout.matchAll(pattern)].reduce(
      (sum, [, count]) => sum + Number(count),
      0,
    );
  const built = () => {
    rmSync(join(cache, "objects"), { recursive: true, force: true });
    assert.equal(ingot([...BUILD, "--backend=cc"], { cwd, env: withCcache }).stderr, "");
    assert.equal(execute(join(cwd, "main")).stdout, "sum 4950\n");
    return { misses: counted(/^cache_miss\t(\d+)/gm), hits: counted(/^(?:direct|preprocessed)_cache_hit\t(\d+)/gm) };
  };
  const units = built().misses;
  assert.equal(units, filesIn(join(cache, "sources")).length);
  assert.ok(units > 0);
  assert.deepEqual(built(), { misses: units, hits: units });
});

test("Ctrl-C while C is compiled leaves the old executable", async () => {
  const cwd = project({
    ...PROGRAM,
    main: "old",
    "slow-cc": '[ "$1" = -dumpmachine ] && exit; echo started > "$0.pipe"; exec sleep 600',
  });
  execute("mkfifo", ["slow-cc.pipe"], { cwd });
  const env = { ...process.env, CC: "sh ./slow-cc" };
  const child = spawn(process.execPath, [CLI, ...BUILD], { cwd, env, detached: true });
  await outputReader(spawn("cat", ["slow-cc.pipe"], { cwd }).stdout)(/started/);
  process.kill(-child.pid, "SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
  assert.deepEqual(readdirSync(cwd), ["main", "main.ts", "slow-cc", "slow-cc.pipe"]);
  assert.equal(readFileSync(join(cwd, "main"), "utf8"), "old");
});

test("a full disk is named", () => {
  const cwd = project({ ...PROGRAM, "full-cc": "echo 'error writing: No space left on device' >&2; exit 1" });
  const { status, stderr } = ingot(BUILD, { cwd, env: { CC: "sh ./full-cc" } });
  assert.equal(status, 1);
  assert.match(stderr, /^ingot: error: The C compiler cannot write to .*: No space left on device\n$/);
});

test("a write that stops short leaves no executable and no entry", () => {
  const { cwd, env } = setUp();
  const limited = execute("sh", ["-c", 'ulimit -f 1000; exec "$@"', "sh", process.execPath, CLI, ...BUILD], {
    cwd,
    env,
  });
  assert.equal(limited.status, 1);
  assert.match(limited.stderr, /^ingot: error: /);
  assert.deepEqual(readdirSync(cwd), ["main.ts"]);
  assert.equal(ingot(["run", "main.ts"], { cwd, env }).stdout, "sum 4950\n");
});

test("past its limit the cache loses what was used least recently, and only that", () => {
  const { cwd, cache, env } = setUp();
  const plant = (name, hoursAgo) => {
    const path = join(cache, "libraries", name);
    writeFileSync(path, Buffer.alloc(1 << 20));
    utimesSync(path, 0, Date.now() / 1000 - hoursAgo * 3600);
    return path;
  };
  const trimTo = (limit) => {
    rmSync(join(cache, "last-trimmed"), { force: true });
    assert.equal(ingot(BUILD, { cwd, env: { ...env, INGOT_CACHE_LIMIT: limit } }).stderr, "");
    return planted.map((path) => existsSync(path));
  };
  const libraryKilobytes = filesIn(cache).reduce((sum, path) => sum + (statSync(path).size >> 10), 0);
  const planted = [plant("a".repeat(32), 1), plant("b".repeat(32), 24), plant("c".repeat(32), 48), plant("notes", 99)];
  assert.deepEqual(trimTo(`${libraryKilobytes + 2560}k`), [true, true, false, true]);
  assert.deepEqual(trimTo("0k"), [true, false, false, true]);
});
