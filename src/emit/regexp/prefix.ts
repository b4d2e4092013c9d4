// What the first characters of a match can be. A search tests that before it tries a start.
import { RegExpHeader, RegExpOp } from "../../../layout/regexp.ts";
import { type Instruction, type Latin1Set, latin1Set, type MatchingProgram, setOfList, unitsOf } from "./program.ts";

/** A set for each of the first `length` characters, which every match has. A set may allow too much. */
export function prefixSets(
  program: MatchingProgram,
  instructions: ReadonlyMap<number, Instruction>,
  length: number,
): Latin1Set[] {
  const sets = Array.from({ length }, () => latin1Set(() => false));
  const allow = (offset: number, has: (unit: number) => boolean): void => {
    if (offset < length) sets[offset] = sets[offset].map((known, unit) => known || has(unit));
  };
  const seen = new Set<number>();

  const follow = (at: number, offset: number): void => {
    if (offset >= length || seen.has(at * length + offset)) return;
    seen.add(at * length + offset);
    const instruction = instructions.get(at)!;
    const { op, operands, next } = instruction;
    switch (op) {
      case RegExpOp.Unit:
      case RegExpOp.Text:
        unitsOf(instruction).forEach((wanted, index) => allow(offset + index, (unit) => unit === wanted));
        return follow(next, offset + unitsOf(instruction).length);
      case RegExpOp.Set:
      case RegExpOp.Run:
      case RegExpOp.RunPossessive:
      case RegExpOp.RunLazy: {
        const [index, min = 1, max = 1] = operands;
        const members = setOfList(program.sets[index]);
        for (let count = 0; count <= max && offset + count < length; count++) {
          if (count >= min) follow(next, offset + count);
          if (count < max) allow(offset + count, (unit) => members[unit]);
        }
        return;
      }
      case RegExpOp.Jump:
        return follow(operands[0], offset);
      case RegExpOp.Fork:
        return [next, operands[0]].forEach((target) => follow(target, offset));
      case RegExpOp.Count:
        return [next, operands[3], operands[4]].forEach((target) => follow(target, offset));
      case RegExpOp.Match:
      case RegExpOp.LookStart:
        for (let rest = offset; rest < length; rest++) allow(rest, () => true);
        return;
      default:
        return follow(next, offset);
    }
  };
  follow(RegExpHeader.Size, 0);
  return sets;
}

/** For a pattern that starts like `[a-z]+@`: the run's set and least length, and the unit that must end the run. */
export function leadingRun(
  program: MatchingProgram,
  instructions: ReadonlyMap<number, Instruction>,
): { members: Latin1Set; min: number; end: number } | undefined {
  const [run, after] = [...instructions.values()].filter(({ op }) => op !== RegExpOp.Mark);
  if (run.op !== RegExpOp.RunPossessive || (after.op !== RegExpOp.Unit && after.op !== RegExpOp.Text)) return undefined;
  const [index, min, , leads] = run.operands;
  const [members, [end]] = [setOfList(program.sets[index]), unitsOf(after)];
  return leads && end < members.length && !members[end] ? { members, min, end } : undefined;
}
