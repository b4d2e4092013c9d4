// The differential fuzzer. docs/reports.md describes its options.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compare, expectedOutput, MODES, writeSources } from "./compare.js";
import { FAULTS } from "./faults.js";
import { generate } from "./generate.js";
import { compareParsers } from "./parsers.js";
import { guiltyPasses, reduce } from "./reduce.js";

const PROGRAMS_PER_EXECUTABLE = 10;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "100" },
    modes: { type: "string", default: Object.keys(MODES).join() },
    plant: { type: "string" },
    parsers: { type: "boolean" },
    "no-reduce": { type: "boolean" },
    out: { type: "string", default: join(tmpdir(), "ingot-fuzz-failures") },
  },
});
const [first, count, modeNames] = [Number(values.seed), Number(values.count), values.modes.split(",")];
if (!Number.isInteger(first) || !(count >= 1) || !modeNames.every((name) => Object.hasOwn(MODES, name))) {
  console.error(`--seed and --count take whole numbers, and --modes takes some of ${Object.keys(MODES).join()}`);
  process.exit(2);
}

if (values.plant !== undefined && !Object.hasOwn(FAULTS, values.plant)) {
  console.error(`--plant takes one of ${Object.keys(FAULTS).join()}`);
  process.exit(2);
}
const modes = values.plant ? [{ ...MODES.fast, fault: FAULTS[values.plant] }] : modeNames.map((name) => MODES[name]);

async function report({ seed, program }, mode, difference) {
  const folder = join(values.out, String(seed));
  console.log(`seed ${seed}, ${mode.flags}: ${difference}\n  written to ${writeSources(folder, [program])}`);
  if (values["no-reduce"]) return;
  const reduced = await reduce(program, mode);
  console.log(`  reduced to ${writeSources(join(folder, "reduced"), [reduced])}`);
  if (mode === MODES.generic) return;
  const guilty = await guiltyPasses(reduced, mode);
  console.log(guilty.length > 0 ? `  right with --disable-pass=${guilty.join(" or ")}` : "  no one pass is to blame");
}

async function fuzzPrograms() {
  let compared = 0;
  const failed = new Set();
  for (let start = first; start < first + count; start += PROGRAMS_PER_EXECUTABLE) {
    const seeds = Array.from(
      { length: Math.min(PROGRAMS_PER_EXECUTABLE, first + count - start) },
      (_, at) => start + at,
    );
    const batch = seeds
      .map((seed) => ({ seed, program: generate(seed) }))
      .filter(({ program }) => expectedOutput(program));
    for (const mode of batch.length > 0 ? modes : []) {
      const differences = await compare(
        batch.map(({ program }) => program),
        mode,
      );
      for (const [index, difference] of differences.entries()) {
        if (!difference || failed.has(batch[index].seed)) continue;
        failed.add(batch[index].seed);
        await report(batch[index], mode, difference);
      }
    }
    compared += batch.length;
    console.log(`up to seed ${seeds.at(-1)}: ${compared} programs compared, ${failed.size} differ`);
  }
  return failed.size === 0 && compared > 0;
}

async function fuzzParsers() {
  const differences = await compareParsers(first, count);
  console.log(
    [...differences, `${count} inputs of each sort compared, ${differences.length} results differ`].join("\n"),
  );
  return differences.length === 0;
}

process.exitCode = (await (values.parsers ? fuzzParsers() : fuzzPrograms())) ? 0 : 1;
