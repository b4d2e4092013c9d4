// Shrinks a failing program, and finds the passes that it takes to fail.
import { PASS_NAMES } from "../../dist/index.js";
import { compare, expectedOutput, withOptions } from "./compare.js";

/** A path names a statement by its index in each list on the way to it. Outer statements come first. */
function pathsIn(statements, prefix = "") {
  return statements.flatMap(({ body = [] }, index) => [`${prefix}/${index}`, ...pathsIn(body, `${prefix}/${index}`)]);
}

function without(statements, paths, prefix = "") {
  return statements.flatMap((statement, index) => {
    const path = `${prefix}/${index}`;
    if (paths.includes(path)) return [];
    return statement.body ? { ...statement, body: without(statement.body, paths, path) } : statement;
  });
}

/** Returns the sets of paths without which the program still fails. All are tried in one executable. */
async function needless(program, pathSets, mode) {
  const trials = pathSets
    .map((paths) => ({ paths, candidate: without(program, paths) }))
    .filter(({ candidate }) => expectedOutput(candidate) !== undefined);
  const differences = await compare(
    trials.map(({ candidate }) => candidate),
    mode,
  );
  return trials.filter((_, index) => differences[index]).map(({ paths }) => paths);
}

/** Finds the statements that can each go alone, drops as many of them as can go together, and starts again. */
export async function reduce(program, mode) {
  const singles = pathsIn(program).map((path) => [path]);
  const paths = (await needless(program, singles, mode)).flat();
  if (paths.length === 0) return program;
  const runs = paths.map((_, index) => paths.slice(0, index + 1));
  const longest = (await needless(program, runs.slice(1), mode)).at(-1) ?? runs[0];
  return reduce(without(program, longest), mode);
}

/** Those of the suspects whose absence makes the program right. */
export async function guiltyPasses(program, mode, suspects = PASS_NAMES) {
  const guilty = [];
  for (const pass of suspects) {
    const [difference] = await compare([program], withOptions(mode, { disabledPasses: [pass] }));
    if (!difference) guilty.push(pass);
  }
  return guilty;
}
