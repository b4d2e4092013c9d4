// Other ways of compiling: `npm run test:toolchains`. Each needs a library of its own, which takes minutes, so
// `npm test` leaves them out. TOOLCHAINS=regex picks some, and CASES=regex replaces the sample of test/cases.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { before, describe, test } from "node:test";
import { CASES, casesIn, checkCase } from "./case-files.js";
import { build, buildSource, execute, scratchFolder } from "./support.js";

const ARM64 = ["--target=linux-arm64"];
const QEMU = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
const SANITIZE = "-fsanitize=address,undefined,float-cast-overflow";

const TOOLCHAINS = {
  pie: { flags: ["--pie"] },
  "static-pie": { flags: ["--pie", "--static"] },
  clang: { cc: "clang" },
  arm64: { cc: "aarch64-linux-gnu-gcc", flags: [...ARM64, "--static"], emulator: QEMU },
  "arm64-clang-pie": { cc: "clang", flags: [...ARM64, "--pie"], emulator: QEMU },
  sanitizers: {
    cc: `gcc ${SANITIZE}`,
    // The collector scans the stack, so locals must stay on it.
    env: { ASAN_OPTIONS: "detect_stack_use_after_return=0", UBSAN_OPTIONS: "halt_on_error=1:print_stacktrace=1" },
    // With red zones around the locals of each side exit, its 4,000 levels of recursion do not fit the stack.
    tooDeep: "gc/roots-in-frames-and-handlers.ts",
  },
};

const SAMPLE = /^(spine|json|iteration)\/|stack-traces|bigint|regexp-literals|runaway-recursion-is|node-io\/files/;
/** These also run with every other guard failing, while the collector moves all it can. */
const STRESSED = /roots-in-|exceptions-see-current/;
const ZEAL = { INGOT_GC: "zeal=2000,protect,verify,trace" };

const groups = readdirSync(CASES, { withFileTypes: true }).filter((item) => item.isDirectory());
const cases = groups.flatMap(({ name }) => casesIn(name)).map((entry) => [relative(CASES, entry), entry]);
const matching = (pattern) => cases.filter(([name]) => pattern.test(name));

function launcher(executable, emulator) {
  if (!emulator) return executable;
  const script = join(scratchFolder(), "launch");
  writeFileSync(script, `#!/bin/sh\nexec ${emulator} '${executable}' "$@"\n`, { mode: 0o755 });
  return script;
}

function testPlacement(flags) {
  test("the image lies at another address in each run", () => {
    const source = `import { readFileSync } from "node:fs";
      const line = readFileSync("/proc/self/maps", "utf8").split("\\n").find((each) => each.endsWith(process.execPath));
      console.log(line.split("-")[0]);`;
    const executable = buildSource(source, [...flags, "--opt=0"]);
    assert.match(execute("readelf", ["-h", executable]).stdout, /Type: +DYN/);
    assert.doesNotMatch(execute("readelf", ["-d", executable]).stdout, /TEXTREL/);
    const bases = [1, 2, 3].map(() => Number.parseInt(execute(executable).stdout, 16));
    assert.ok(new Set(bases).size > 1 && bases.every((base) => base > 2 ** 32), bases.join());
  });
}

for (const [title, { cc = "cc", flags = [], emulator, env, tooDeep }] of Object.entries(TOOLCHAINS)) {
  if (!new RegExp(process.env.TOOLCHAINS ?? "").test(title)) continue;
  const built = (entry, ...more) => launcher(build(entry, [...flags, ...more]), emulator);
  describe(title, () => {
    before(() => void (process.env.CC = cc));
    for (const [name, entry] of matching(process.env.CASES ? new RegExp(process.env.CASES) : SAMPLE))
      test(name, () => void checkCase(entry, built(entry), env));
    if (process.env.CASES) return;
    for (const [name, entry] of matching(STRESSED).filter(([each]) => each !== tooDeep)) {
      test(`${name} under stress`, () => {
        const { stderr } = checkCase(entry, built(entry, "--opt=all", "--fail-guards=2"), { ...env, ...ZEAL });
        assert.match(stderr, /"moved_objects":[1-9]/);
      });
    }
    if (flags.includes("--pie") && !emulator) testPlacement(flags);
  });
}
