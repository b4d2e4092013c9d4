// Shrinks a failing program, and finds the passes that it takes to fail.
import { PASS_NAMES } from "../../dist/index.js";
import { compare, expectedOutput } from "./compare.js";

/** Drops each statement that the failure does not need, outer ones first. `rebuild` puts a list back in its program. */
async function reduceList(statements, rebuild, stillFails) {
  let kept = statements;
  for (let index = kept.length - 1; index >= 0; index--) {
    const without = kept.toSpliced(index, 1);
    const statement = kept[index];
    if (await stillFails(rebuild(without))) kept = without;
    else if (typeof statement !== "string") {
      const around = kept;
      const withBody = (body) => around.with(index, { ...statement, body });
      kept = withBody(await reduceList(statement.body, (body) => rebuild(withBody(body)), stillFails));
    }
  }
  return kept;
}

export function reduce(program, mode) {
  const stillFails = async (candidate) =>
    expectedOutput(candidate) !== undefined && (await compare([candidate], mode))[0] !== undefined;
  return reduceList(program, (whole) => whole, stillFails);
}

/** The passes whose absence makes the program right. */
export async function guiltyPasses(program, mode) {
  const guilty = [];
  for (const pass of PASS_NAMES) if (!(await compare([program], mode, [pass]))[0]) guilty.push(pass);
  return guilty;
}
