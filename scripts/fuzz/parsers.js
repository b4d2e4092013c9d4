// Fuzzes the parsers of numbers, JSON, dates and regular expressions: one program gives each input's results on a line.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Build } from "../../dist/index.js";
import { Random } from "./random.js";
import { dateText, jsonText, numberText, regExpParts, subjectText } from "./texts.js";

/** So many patterns are also written as literals in loops, which the build compiles. */
const LITERALS = 100;

const RUNNER = `
function report(input, compute) {
  let result;
  try { result = compute(); } catch (error) { result = error.name; }
  console.log(JSON.stringify([input, result]));
}
const exactly = (number) => (Object.is(number, -0) ? "-0" : String(number));
const matches = (pattern, subject) => {
  // Against the specification, V8 finds empty matches inside a surrogate pair.
  const text = pattern.unicode ? subject.replaceAll("😀", "€") : subject;
  const found = pattern.exec(text);
  return [found, found?.index, pattern.lastIndex, text.replace(pattern, "<$1>"), text.split(pattern)];
};
for (const text of numbers) {
  const number = Number(text);
  report(text, () => [number, parseFloat(text), parseInt(text.slice(0, 15))].map(exactly));
  report(text, () => [number.toFixed(3), number.toPrecision(18), number.toExponential(2)]);
}
for (const text of documents) report(text, () => JSON.stringify(JSON.parse(text), null, text.length % 3));
for (const text of dates) report(text, () => exactly(Date.parse(text)));
for (const [source, flags] of patterns)
  for (const text of subjects) report([source, flags, text], () => matches(new RegExp(source, flags), text));
`;

function literalOf([source, flags]) {
  try {
    const literal = String(new RegExp(source, flags));
    return literal.isWellFormed() && !literal.includes("\0") ? [literal] : [];
  } catch {
    return [];
  }
}

function programFor(seed, count) {
  const random = new Random(Math.imul(seed, 0x2545f491));
  const inputs = (make, length = count) => Array.from({ length }, () => make(random));
  const patterns = inputs(regExpParts);
  const lists = { numbers: inputs(numberText), documents: inputs(jsonText), dates: inputs(dateText), patterns };
  const declarations = Object.entries({ ...lists, subjects: inputs(subjectText, 6) }).map(
    ([name, list]) => `const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(list))});`,
  );
  const loops = patterns
    .flatMap(literalOf)
    .slice(0, LITERALS)
    .map(
      (literal) => `for (const text of subjects) report([String(${literal}), text], () => matches(${literal}, text));`,
    );
  return [...declarations, RUNNER, ...loops].join("\n");
}

/** Runs `count` inputs of each sort, and describes those for which the executable and Node disagree. */
export async function compareParsers(seed, count) {
  const folder = mkdtempSync(join(tmpdir(), "ingot-fuzz-"));
  const [entry, executable] = [join(folder, "main.mjs"), join(folder, "program")];
  try {
    writeFileSync(entry, programFor(seed, count));
    await (await Build.start({ entry })).writeExecutable(executable);
    const [wanted, got] = [[process.execPath, entry], [executable]].map(([command, ...args]) =>
      spawnSync(command, args, { encoding: "utf8", maxBuffer: Infinity }).stdout.split("\n"),
    );
    if (wanted.length < count) throw new Error("Node did not run the program");
    if (got.length !== wanted.length) return [`the executable stopped at ${wanted[got.length - 1]}`];
    return wanted.flatMap((line, index) => (line === got[index] ? [] : `Node:  ${line}\ningot: ${got[index]}`));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
