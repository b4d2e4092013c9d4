// The differential fuzzer. docs/fuzzing.md describes its options.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compare, expectedOutput, MODES, QUICK_MODES, rewrites, withOptions, writeSources } from "./compare.js";
import { FAULTS } from "./faults.js";
import { generate } from "./generate.js";
import { compareParsers } from "./parsers.js";
import { guiltyPasses, reduce } from "./reduce.js";

const PROGRAMS_PER_EXECUTABLE = 100;
/** Unless it is asked for, the mode that waits for the C compiler's optimizer gets one executable in this many. */
const OPTIMIZED_C_EVERY = 25;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "100" },
    modes: { type: "string" },
    target: { type: "string" },
    plant: { type: "string" },
    quick: { type: "boolean" },
    parsers: { type: "boolean" },
    "no-reduce": { type: "boolean" },
    out: { type: "string", default: join(tmpdir(), "ingot-fuzz-failures") },
  },
});
const [first, count, modeNames] = [Number(values.seed), Number(values.count), values.modes?.split(",")];

function refuse(message) {
  console.error(message);
  process.exit(2);
}

if (!Number.isInteger(first) || !Number.isInteger(count) || count < 1) refuse("--seed and --count take whole numbers");
if (modeNames?.some((name) => !Object.hasOwn(MODES, name))) refuse(`--modes takes some of ${Object.keys(MODES)}`);
if (values.plant !== undefined && !Object.hasOwn(FAULTS, values.plant))
  refuse(`--plant takes one of ${Object.keys(FAULTS)}`);

function modesFor(start) {
  if (values.plant) return [withOptions(MODES.exits, FAULTS[values.plant])];
  if (values.quick) return QUICK_MODES;
  if (modeNames) return modeNames.map((name) => MODES[name]);
  const isSampled = Math.floor(start / PROGRAMS_PER_EXECUTABLE) % OPTIMIZED_C_EVERY === 0;
  return Object.values(MODES).filter((mode) => isSampled || mode !== MODES["cc-optimized"]);
}

async function explain(folder, program, mode) {
  if (!(await compare([program], mode))[0]) return console.log("  it is right in an executable of its own");
  const reduced = await reduce(program, mode);
  console.log(`  reduced to ${writeSources(join(folder, "reduced"), [reduced], mode.isPackage)}`);
  if (mode.options.opt === "0") return;
  const guilty = await guiltyPasses(reduced, mode);
  console.log(guilty.length > 0 ? `  right with --disable-pass=${guilty.join(" or ")}` : "  no one pass is to blame");
}

/** Returns how many programs were compared, and how many of them differ. */
async function fuzzBatch(seeds) {
  const batch = seeds
    .map((seed) => ({ seed, program: generate(seed) }))
    .filter(({ program }) => expectedOutput(program));
  const programs = batch.map(({ program }) => program);
  const failed = new Set();
  for (const mode of modesFor(seeds[0]).map((each) => withOptions(each, { target: values.target }))) {
    const differences = await compare(programs, mode);
    for (const [index, { seed, program }] of batch.entries()) {
      if (!differences[index] || failed.has(seed)) continue;
      failed.add(seed);
      const folder = join(values.out, String(seed));
      console.log(
        `seed ${seed}, ${mode.flags}: ${differences[index]}\n  written to ${writeSources(folder, [program], mode.isPackage)}`,
      );
      if (!values["no-reduce"]) await explain(folder, program, mode);
    }
  }
  return [batch.length, failed.size];
}

async function fuzzPrograms() {
  let [compared, failed] = [0, 0];
  for (let start = first; start < first + count; start += PROGRAMS_PER_EXECUTABLE) {
    const length = Math.min(PROGRAMS_PER_EXECUTABLE, first + count - start);
    const [size, failures] = await fuzzBatch(Array.from({ length }, (_, at) => start + at));
    compared += size;
    failed += failures;
    console.log(`up to seed ${start + length - 1}: ${compared} programs compared, ${failed} differ`);
  }
  for (const [name, times] of rewrites) console.log(`${String(times).padStart(9)} ${name}`);
  return failed === 0 && compared > 0;
}

async function fuzzParsers() {
  const differences = await compareParsers(first, count);
  console.log(
    [...differences, `${count} inputs of each sort compared, ${differences.length} results differ`].join("\n"),
  );
  return differences.length === 0;
}

process.exitCode = (await (values.parsers ? fuzzParsers() : fuzzPrograms())) ? 0 : 1;
