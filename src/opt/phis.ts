// Gives each boxed phi the type of what reaches it, and unboxes it if all of that is unboxed alike.
//
// The specializer has to choose a loop's phis before it has seen the body, and passes replace loads by the values
// that were stored. Starting from no type at all is sound, since a phi only passes on what enters from outside.
import { Dominators, findLoops, type Loop } from "../ir/cfg.ts";
import { type Inst, rootOf } from "../ir/ir.ts";
import { isSubtype, type Rep, Type } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, preheaderOf } from "./hoist.ts";
import { webOf } from "./phi-webs.ts";

/** For a value of this type that is never boxed on its way. */
export function repOfType(type: Type): Rep {
  return type === Type.Int ? "int" : isSubtype(type, Type.Number) ? "double" : type === Type.Boolean ? "bool" : "value";
}

/** The guard that unboxes a loop's phi on every iteration, if the back edges bring it unboxed in the same way. */
function unboxingGuard(phi: Inst, loop: Loop, dominators: Dominators): Inst | undefined {
  const isGuard = ({ op, args, block }: Inst): boolean =>
    (op === "CheckInt" || op === "CheckNumber") &&
    rootOf(args[0]) === phi &&
    loop.latches.every((latch) => dominators.dominates(block!, latch));
  const guard = [...loop.blocks].flatMap((block) => block.insts).find(isGuard);
  const isMember = (input: Inst): boolean =>
    input !== phi && input.op === "Phi" && input.rep === "value" && loop.blocks.has(input.block!);
  const sources = phi.args.slice(1).flatMap((arg) => webOf(arg, { isMember, behind: (input) => input }).sources);
  return sources.every((source) => source === phi || source.rep === "int" || source.rep === guard?.rep)
    ? guard
    : undefined;
}

/** Where only a loop's first value is boxed, checks that one ahead of the loop. */
export function unboxAhead(graph: FastGraph): void {
  const dominators = new Dominators(graph);
  for (const loop of findLoops(graph).all) {
    for (const phi of loop.header.phis.filter(({ args }) => args[0].rep === "value")) {
      const guard = phi.rep === "value" && unboxingGuard(phi, loop, dominators);
      if (!guard) continue;
      phi.args[0] = addAhead(graph, loop, guard, guard.op, [phi.args[0]]);
      phi.args[0].state = preheaderOf(loop).terminator.state;
      graph.count("phi-unboxed-ahead");
    }
  }
  refinePhis(graph);
}

export function refinePhis(graph: FastGraph): void {
  const phis = graph.blocks.flatMap((block) => block.phis).filter(({ rep }) => rep === "value");
  const types = new Map(phis.map((phi) => [phi, Type.None]));
  const boxed = new Set<Inst>();
  const isBoxed = (input: Inst): boolean => (types.has(input) ? boxed.has(input) : input.rep === "value");
  for (let changed = true; changed;) {
    changed = false;
    for (const phi of phis) {
      const type = phi.args.reduce((all, input) => all | (types.get(input) ?? input.type), Type.None);
      const becomesBoxed = !boxed.has(phi) && phi.args.some(isBoxed);
      changed ||= becomesBoxed || type !== types.get(phi);
      types.set(phi, type);
      if (becomesBoxed) boxed.add(phi);
    }
  }
  for (const [phi, type] of types) {
    phi.type &= type;
    if (!boxed.has(phi)) phi.rep = repOfType(type);
    if (phi.rep !== "value") graph.count("phi-unboxed");
  }
}
