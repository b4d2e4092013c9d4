// A comparison of `typeof` with a type's name asks for a type, and has an op of its own. This runs on SSA form, so
// that it also sees a name that was kept in a variable, or is switched on.
import { constantOf, type Func, type Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";

const TYPES_BY_NAME = new Map<unknown, Type>([
  ["undefined", Type.Undefined],
  ["boolean", Type.Boolean],
  ["number", Type.Number],
  ["string", Type.String],
  ["symbol", Type.Symbol],
  ["bigint", Type.BigInt],
  ["function", Type.Function],
  ["object", (Type.Object & ~Type.Function) | Type.Null],
]);

const isTypeOf = ({ op }: Inst): boolean => op === "TypeOf";

export function findTypeTests(func: Func): void {
  if (!func.blocks.some(({ insts }) => insts.some(isTypeOf))) return;
  for (const inst of func.allInsts()) {
    if (inst.op !== "StrictEqual" && inst.op !== "LooseEqual") continue;
    const [name, against] = isTypeOf(inst.args[0]) ? inst.args : inst.args.toReversed();
    const types = isTypeOf(name) ? TYPES_BY_NAME.get(constantOf(against)) : undefined;
    if (types !== undefined) inst.become("IsType", [name.args[0]]).aux = { types };
  }
  const usersOf = func.findUsers();
  for (const block of func.blocks)
    block.insts = block.insts.filter((inst) => !isTypeOf(inst) || usersOf(inst).length > 0);
}
