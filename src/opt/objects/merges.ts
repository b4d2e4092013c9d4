// Turns a phi of allocations into one allocation of phis, so that `z = z.times(z)` in a loop allocates nothing.
//
// The new object stands in for whichever one arrived. That is sound if nobody has seen that one before, and nobody
// looks at it afterwards.
import { findLoops, type Loops } from "../../ir/cfg.ts";
import { type Inst, rootOf } from "../../ir/ir.ts";
import { elementRep } from "../../ir/operands.ts";
import { Replacements } from "../../ir/rewrite.ts";
import type { FastGraph } from "../fast-graph.ts";
import { newPhi, type Web, webOf } from "../phi-webs.ts";
import { copyBefore, isAllocation, mayFollow, reachedWith, type Use, Uses } from "./uses.ts";

function isAlike(a: Inst, b: Inst): boolean {
  return a.op === b.op && a.aux.shape === b.aux.shape && a.aux.kind === b.aux.kind && a.args.length === b.args.length;
}

/** The phi's web, if only allocations of one kind feed it. */
function groupOf(phi: Inst): Web | undefined {
  const web = webOf(phi, { isMember: ({ op }) => op === "Phi", behind: rootOf });
  const [first] = web.sources;
  const holdsItems = first !== undefined && isAllocation(first) && first.op !== "AllocateClosure";
  return holdsItems && web.sources.every((other) => isAlike(first, other)) ? web : undefined;
}

function handsOverCleanly(member: Inst, uses: readonly Use[], phis: readonly Inst[], loops: Loops): boolean {
  const flows = uses.filter(({ user }) => phis.includes(user));
  const escapes = uses.filter((use) => use.kind === "escape" && !flows.includes(use)).map(({ at }) => at);
  const isExposed = mayFollow(member, escapes);
  const afterFlows = reachedWith(
    member,
    flows.map(({ user }) => user.block!),
  );
  const isAlone = (flow: Use): boolean =>
    !escapes.includes(flow.at) && flows.every((other) => other === flow || other.at !== flow.at);
  // An object that escapes within its loop would now be made on every iteration, and not only when it changes.
  const loop = loops.innermost.get(member.block!);
  const isCarried = member.op === "Phi" && loop?.header === member.block;
  return (
    flows.every((flow) => isAlone(flow) && !isExposed(flow.at)) &&
    uses.every(({ at }) => !afterFlows.has(at.block!)) &&
    !(isCarried && escapes.some(({ block }) => loop.blocks.has(block!)))
  );
}

function merge(graph: FastGraph, phis: readonly Inst[], model: Inst): void {
  const replacements = new Replacements();
  const repOf = (index: number): Inst["rep"] => model.aux.shape?.reps[index] ?? elementRep(model.aux.kind!);
  for (const phi of phis) {
    const items = model.args.map((_, index) => newPhi(graph, phi.block!, model, repOf(index)));
    replacements.set(phi, copyBefore(graph, model, items, phi.block!.insts[0]));
  }
  for (const phi of phis) {
    const inputs = phi.args.map((arg) => replacements.resolve(rootOf(arg)));
    replacements.resolve(phi).args.forEach((item, index) => (item.args = inputs.map(({ args }) => args[index])));
  }
  replacements.apply(graph);
}

export function mergeAllocations(graph: FastGraph): void {
  const merged = new Set<Inst>();
  for (const phi of graph.blocks.flatMap((block) => block.phis)) {
    const group = phi.rep === "value" && !merged.has(phi) ? groupOf(phi) : undefined;
    if (!group) continue;
    const { phis, sources: allocations } = group;
    const [uses, loops] = [new Uses(graph), findLoops(graph)];
    if (![...phis, ...allocations].every((member) => handsOverCleanly(member, uses.of(member), phis, loops))) continue;
    merge(graph, phis, allocations[0]);
    graph.count("allocations-merged");
    for (const member of phis) merged.add(member);
  }
}
