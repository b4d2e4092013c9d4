// What branches show of a value's type, for the code that only they lead to.
import type { Block, Func, Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { narrow, type Prediction } from "./prediction.ts";
import { type MemberTest, memberTestOf, membersGiven } from "./unions.ts";

/** How many of the latest facts a use looks through. */
const MAX_FACTS = 12;

/** A list, latest first, whose tail is shared with the blocks before. */
export interface Fact {
  readonly subject: Inst;
  readonly type: Type;
  readonly test?: MemberTest;
  readonly earlier: Fact | undefined;
  readonly count: number;
}

type Facts = readonly (Fact | undefined)[];

function learn(earlier: Fact | undefined, condition: Inst, holds: boolean): Fact | undefined {
  if (condition.op === "Not") return learn(earlier, condition.args[0], !holds);
  const count = (earlier?.count ?? 0) + 1;
  if (condition.op === "IsType") {
    const type = holds ? condition.aux.types! : Type.All & ~condition.aux.types!;
    return { subject: condition.args[0], type, earlier, count };
  }
  if (condition.op === "Call" && condition.args[0].aux.key === "isArray" && condition.args.length === 3)
    return { subject: condition.args[2], type: holds ? Type.Array : Type.All & ~Type.Array, earlier, count };
  const test = memberTestOf(condition, holds);
  if (test) return { subject: test.subject, type: Type.All, test, earlier, count };
  if (condition.rep === "bool") return earlier;
  return { subject: condition, type: Type.All & ~(holds ? Type.Nullish : Type.Object), earlier, count };
}

export function factsOnEdge(atStart: Facts, from: Block, to: Block): Fact | undefined {
  const { op, args } = from.terminator;
  return op === "Branch" ? learn(atStart[from.id], args[0], from.succs[0] === to) : atStart[from.id];
}

/** What the branch that ends `from` shows by itself. */
export function factOnEdge(from: Block, to: Block): Fact | undefined {
  return factsOnEdge([], from, to);
}

function sharedTail(a: Fact | undefined, b: Fact | undefined): Fact | undefined {
  while (a && b && a !== b) {
    if (a.count > b.count) a = a.earlier;
    else b = b.earlier;
  }
  return a === b ? a : undefined;
}

/** By block id. */
export function factsAtStart(func: Func): Facts {
  const facts: (Fact | undefined)[] = [];
  const isDone = new Uint8Array(func.blockCount);
  for (const block of func.blocks) {
    const [first] = block.preds;
    let shared = first && factsOnEdge(facts, first, block);
    // What held on entering a loop holds all through it, since values never change.
    for (const pred of block.preds) if (pred !== first && isDone[pred.id]) shared = sharedTail(shared, facts[pred.id]);
    facts[block.id] = shared;
    isDone[block.id] = 1;
  }
  return facts;
}

/** What is left of `predicted`, the prediction for a value of `func`, where the facts hold. */
export function given(flow: Flow, func: Func, facts: Fact | undefined, value: Inst, predicted: Prediction): Prediction {
  let type = Type.All;
  let left = predicted;
  for (let fact = facts; fact && facts!.count - fact.count < MAX_FACTS; fact = fact.earlier) {
    if (fact.subject !== value) continue;
    type &= fact.type;
    if (fact.test) left = membersGiven(flow, func, left, fact.test);
  }
  return left.type & ~type || (left.unknown && !(type & Type.Object)) ? narrow(left, type) : left;
}
