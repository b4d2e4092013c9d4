// Habits of JavaScript programs that a flow with one cell for each variable and parameter would blur.
import type { Block, Func, Inst } from "../ir/ir.ts";
import { type Key, Type } from "../ir/types.ts";

const MAX_LINKER_SIZE = 200;

/** A parameter, for a use that sees only some of its types. */
export interface Part {
  readonly parameter: Inst;
  readonly type: Type;
}

/** By variable: the instruction that first puts a parameter, or `this`, in the environment. */
export function capturedInputs({ blocks }: Func): Map<string, Inst> {
  const stores = blocks[0].insts.filter(({ op, args }) => op === "StoreEnv" && args[1].info.prologue);
  return new Map(stores.map((store) => [store.aux.variable!, store]));
}

function typeTestOf({ terminator, succs }: Block): { load: Inst; type: Type; converting: Block } | undefined {
  const isNegated = terminator.args[0]?.op === "Not";
  const test = isNegated ? terminator.args[0].args[0] : terminator.args[0];
  if (terminator.op !== "Branch" || test.op !== "IsType" || test.args[0].op !== "LoadEnv") return undefined;
  const type = isNegated ? Type.Any & ~test.aux.types! : test.aux.types!;
  return { load: test.args[0], type, converting: succs[0] };
}

/**
 * In `if (typeof input === "string") input = parse(input)`, only the test and the conversion see a string. That
 * needs saying where a closure has captured the parameter. Gives the loads and the store that it changes.
 */
export function findConversions(func: Func): Map<Inst, Part> | undefined {
  const captured = capturedInputs(func);
  if (captured.size === 0) return undefined;
  const parts = new Map<Inst, Part>();
  for (const block of func.blocks) {
    const { load, type, converting } = typeTestOf(block) ?? {};
    const first = load && captured.get(load.aux.variable!);
    if (!first || parts.has(first)) continue;
    const uses = converting!.insts.filter(({ aux }) => aux.variable === load.aux.variable);
    const storeIndex = uses.findIndex(({ op }) => op === "StoreEnv");
    if (storeIndex < 0) continue;
    const [, parameter] = first.args;
    parts.set(first, { parameter, type: Type.Any & ~type! }).set(load, { parameter, type: Type.Any });
    for (const use of uses.slice(0, storeIndex)) parts.set(use, { parameter, type: type! });
  }
  return parts;
}

/** A helper that makes one constructor inherit from another. Its inputs are parameters, or `this`. */
export interface Linker {
  readonly derived: Inst;
  readonly base: Inst;
  /** The keys under which the derived constructor is given the base. */
  readonly keysOfBase: readonly Key[];
}

/** `inherits`, `__extends` and their kin. Following one would make every class inherit from every other. */
export function findLinker(func: Func): Linker | undefined {
  if (func.instCount > MAX_LINKER_SIZE) return undefined;
  const insts = func.allInsts();
  if (!insts.some(({ aux }) => aux.key === "prototype")) return undefined;
  const captured = capturedInputs(func);
  const inputOf = (value: Inst): Inst | undefined => {
    const plain = value.op === "LoadEnv" ? (captured.get(value.aux.variable!)?.args[1] ?? value) : value;
    return plain.op === "CoerceThis" ? plain.args[0] : plain.op === "Param" || plain.op === "This" ? plain : undefined;
  };
  const ownerOf = (access: Inst, op: Inst["op"]): Inst | undefined =>
    access.op === op && access.aux.key === "prototype" ? inputOf(access.args[0]) : undefined;
  const relinked = ({ op, args }: Inst): Inst | undefined =>
    op === "Call" && args[0].aux.key === "setPrototypeOf" && args[2] ? ownerOf(args[2], "GetProperty") : undefined;

  const derived = insts.map((inst) => ownerOf(inst, "SetProperty") ?? relinked(inst)).find(Boolean);
  const base = derived && insts.map((inst) => ownerOf(inst, "GetProperty")).find((input) => input && input !== derived);
  if (!base) return undefined;
  const givesBase = ({ op, args }: Inst): boolean =>
    op === "SetProperty" && inputOf(args[0]) === derived && inputOf(args[1]) === base;
  return { derived, base, keysOfBase: insts.filter(givesBase).map(({ aux }) => aux.key!) };
}

/** True of `this`, and of `base.call(this) || this`, which is how a subclass's constructor is compiled to a function. */
export function standsForThis({ op, args }: Inst): boolean {
  if (op !== "Phi") return op === "This" || op === "CoerceThis";
  const [result, fallback] = args;
  const isCalled = result.op === "Call" || (result.op === "Phi" && result.args[0].op === "Call");
  return args.length === 2 && isCalled && fallback.op !== "Phi" && standsForThis(fallback);
}
