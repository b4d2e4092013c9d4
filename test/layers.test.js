// A program flows down through the stages, and imports run the other way only.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support.js";

const LAYERS = [
  "diagnostics",
  "elf",
  "ir",
  "modules",
  "lower",
  "predict",
  "opt",
  "report",
  "prepare",
  "lir",
  "target",
  "link",
  "wasm",
  "emit",
  "profile",
  "dynamic",
  "driver",
  "cli",
];
// These two are parts of a neighbour's job.
const PART_OF = { desugar: "modules", check: "driver" };
const SOURCE = join(ROOT, "src");

function rankOf(path) {
  const [folder] = relative(SOURCE, path).split(sep);
  return LAYERS.indexOf(PART_OF[folder] ?? folder);
}

test("no stage imports a later one", () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts") && name.includes(sep));
  assert.ok(files.length > 0);
  const backwards = files.flatMap((name) => {
    const path = join(SOURCE, name);
    assert.notEqual(rankOf(path), -1, `${name} is in no layer`);
    const imported = Array.from(readFileSync(path, "utf8").matchAll(/from "(\.[^"]+)"/g), ([, specifier]) => specifier);
    return imported
      .filter((specifier) => rankOf(join(path, "..", specifier)) > rankOf(path))
      .map((specifier) => `${name}: ${specifier}`);
  });
  assert.deepEqual(backwards, []);
});

test("the runtime reaches the operating system only from system/ and io/", () => {
  const portable = /^(std\w+|string|math|inttypes|emmintrin|immintrin|cpuid)\.h$/;
  const runtime = join(ROOT, "runtime");
  const users = readdirSync(runtime, { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .filter((name) => {
      const headers = readFileSync(join(runtime, name), "utf8").match(/(?<=#include <).*(?=>)/g) ?? [];
      return headers.some((header) => !portable.test(header));
    });
  assert.deepEqual([...new Set(users.map((name) => name.split(sep)[0]))].toSorted(), ["io", "system"]);
});

function sourcesUnder(folder, pattern) {
  const names = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => pattern.test(name));
  assert.ok(names.length > 0);
  return names.map((name) => ({ name, text: readFileSync(join(ROOT, folder, name), "utf8") }));
}

const mentionsIn = (sources, pattern) =>
  sources.flatMap(({ name, text }) => Array.from(text.matchAll(pattern), ([mention]) => `${name}: ${mention}`));

const LINUX_NAMES =
  /\b(?:statx|inotify|pidfd|epoll|eventfd|getdents|memfd|prctl|accept4|p(?:read|write)v2|SYS_)\w*|"\/(?:proc|sys)\/\w*/g;

test("the standard library does not speak Linux's interface", () => {
  const sources = sourcesUnder("stdlib", /\.ts$/);
  assert.deepEqual(mentionsIn(sources, LINUX_NAMES), []);
  assert.deepEqual(mentionsIn(sources, /\b(?:sockaddr|ioctl|fcntl|termios|timespec)\w*/g), []);
  // The numbers of errors, signals and flags come from the runtime.
  const numbered =
    /\b(?:E(?:AGAIN|PIPE|NOENT|INVAL|BADF|CONN\w+)|SIG[A-Z]{3,}|O_[A-Z]+)(?::| =) -?\d|\berrno [!=]== -?[1-9]/g;
  assert.deepEqual(mentionsIn(sources, numbered), []);
});

test("the runtime speaks Linux's interface only in system/linux/", () => {
  const sources = sourcesUnder("runtime", /\.[ch]$/);
  const inFolder = ({ name }) => name.startsWith(join("system", "linux", sep));
  assert.notDeepEqual(mentionsIn(sources.filter(inFolder), LINUX_NAMES), []);
  assert.deepEqual(
    mentionsIn(
      sources.filter((source) => !inFolder(source)),
      LINUX_NAMES,
    ),
    [],
  );
});
