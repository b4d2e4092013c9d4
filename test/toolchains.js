// Other targets and ways of compiling: `npm run test:toolchains`. Each needs a runtime of its own, which takes minutes,
// so `npm test` leaves them out. TOOLCHAINS=regex picks some, and CASES=regex replaces the sample of test/cases.
// OLD_GLIBC names a folder with the libraries of glibc 2.28.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { before, describe, test } from "node:test";
import { launcherFor } from "../scripts/emulator.js";
import { CASES, casesIn, checkCase } from "./case-files.js";
import { build, buildSource, execute, project } from "./support.js";

const SANITIZE = "-fsanitize=address,undefined,float-cast-overflow";
const { OLD_GLIBC } = process.env;

const TOOLCHAINS = {
  pie: { flags: ["--pie"] },
  "static-pie": { flags: ["--pie", "--static"] },
  clang: { cc: "clang" },
  musl: { target: "linux-x64-musl" },
  ...(OLD_GLIBC && { "old-glibc": { libraries: OLD_GLIBC } }),
  arm64: { target: "linux-arm64" },
  "arm64-pie": { target: "linux-arm64", flags: ["--pie"] },
  "arm64-clang-static": { target: "linux-arm64", cc: "clang", flags: ["--static", "--backend=cc"] },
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

function bindTo(libraries, executable) {
  const loader = join(libraries, "ld-linux-x86-64.so.2");
  const { status, stderr } = execute("patchelf", [
    "--set-interpreter",
    loader,
    "--force-rpath",
    "--set-rpath",
    libraries,
    executable,
  ]);
  assert.equal(status, 0, stderr);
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

/** Its one procedure is longer than a conditional jump of arm64's reaches. */
function testLongProcedure(built) {
  test("a loop with a body of megabytes", () => {
    const body = Array.from({ length: 6000 }, (_, index) => `if (o.a < ${index}) o.b += o.a * ${index};`).join("\n");
    const source = `const o = { a: 0, b: 0 }; for (; o.a < 3; o.a++) { ${body} } console.log(o.b);`;
    const entry = join(project({ "main.js": source }), "main.js");
    assert.equal(execute(built(entry, "--opt=0")).stdout, execute(process.execPath, [entry]).stdout);
  });
}

for (const [title, { cc = "", target, flags = [], libraries, env, tooDeep }] of Object.entries(TOOLCHAINS)) {
  if (!new RegExp(process.env.TOOLCHAINS ?? "").test(title)) continue;
  const built = (entry, ...more) => {
    const executable = build(entry, [...(target ? [`--target=${target}`] : []), ...flags, ...more]);
    if (libraries) bindTo(libraries, executable);
    return launcherFor(executable, target);
  };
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
    if (title === "arm64") testLongProcedure(built);
    if (flags.includes("--pie") && !target) testPlacement(flags);
  });
}
