// How a fast version uses an object, array or environment that it allocates.
import { type Block, type Graph, type Inst, rootOf } from "../../ir/ir.ts";

export interface Use {
  readonly user: Inst;
  /** A phi uses its input at the end of the block that it comes from. */
  readonly at: Inst;
  /** After an escape, the object may change or be seen from elsewhere. */
  readonly kind: "read" | "state" | "escape";
}

export function isAllocation({ info }: Inst): boolean {
  return info.allocation === true;
}

/** Whether the instruction gives the same object as its operand, or a pointer into it. */
function isAlias({ op, info }: Inst): boolean {
  return info.refines === true || op === "Elements" || op === "ValueOrHole";
}

export function objectBehind(value: Inst): Inst {
  const root = rootOf(value);
  return isAlias(root) ? objectBehind(root.args.at(-1)!) : root;
}

/** The uses of values, as the graph stands when this is made. */
export class Uses {
  private readonly usersOf: (value: Inst) => readonly Inst[];

  constructor(graph: Graph) {
    this.usersOf = graph.findUsers();
  }

  /** With those of its aliases. What a virtual object or a closure holds is used wherever that is. */
  of(value: Inst): Use[] {
    return [...new Set(this.usersOf(value))].flatMap((user): Use[] => {
      if (user.op === "Phi") {
        const ends = user.block!.preds.filter((_, index) => user.args[index] === value);
        return ends.map(({ terminator }) => ({ user, at: terminator, kind: "escape" }));
      }
      if (user.op === "Virtual" || user.op === "AllocateClosure") return this.of(user).map((use) => ({ ...use, user }));
      const kind = user.op === "State" ? "state" : user.info.inspects ? "read" : "escape";
      return [{ user, at: user, kind }, ...(isAlias(user) ? this.of(user) : [])];
    });
  }
}

/** The blocks that control can reach from `starts` while `value` stays the same object. */
export function reachedWith(value: Inst, starts: readonly Block[]): Set<Block> {
  const reached = new Set(starts.filter((block) => block !== value.block));
  for (const block of reached) for (const next of block.succs) if (next !== value.block) reached.add(next);
  return reached;
}

export function precedesInBlock(first: Inst, second: Inst): boolean {
  const { insts } = first.block!;
  return first.block === second.block && insts.indexOf(first) < insts.indexOf(second);
}

/** Gives a test of whether an instruction can run after one of `points`, with `value` still the same object. */
export function mayFollow(value: Inst, points: readonly Inst[]): (inst: Inst) => boolean {
  const reached = reachedWith(
    value,
    points.flatMap(({ block }) => block!.succs),
  );
  return (inst) => reached.has(inst.block!) || points.some((point) => precedesInBlock(point, inst));
}

export function escapesAmong(uses: readonly Use[]): Inst[] {
  return uses.filter(({ kind }) => kind === "escape").map(({ at }) => at);
}

/** A new instruction like `model`, in front of `point`. */
export function copyBefore(graph: Graph, model: Inst, args: Inst[], point: Inst): Inst {
  const copy = graph.newInst(model.op, args, model.aux, model.position);
  Object.assign(copy, { block: point.block, origin: model.origin, type: model.type });
  point.block!.insts.splice(point.block!.insts.indexOf(point), 0, copy);
  return copy;
}
