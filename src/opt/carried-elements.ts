// Keeps in a register the element that one iteration stores and the next one loads, as in
// `row[j] = row[j - 1] + x`. Through memory, that chain would set the pace of the whole loop.
//
// Sound because the store is on every path to the next iteration, and nothing else in the loop can write an
// element of that kind. The first iteration's element is loaded ahead of the loop.
import { Kind } from "../../layout/kinds.ts";
import { Dominators, findLoops, type Loop } from "../ir/cfg.ts";
import type { Inst } from "../ir/ir.ts";
import { Replacements } from "../ir/rewrite.ts";
import { isCounterOf, linear } from "./counters.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, isInvariant } from "./hoist.ts";
import { Writes } from "./memory.ts";
import { newPhi } from "./phi-webs.ts";

/** The kinds that give back what was stored, or its low 32 bits. */
const CARRIED_KINDS = new Set([Kind.ArrayInt, Kind.ArrayDouble, Kind.Int32Array, Kind.Float64Array]);

const takesAddress = ({ info }: Inst): boolean => info.args[0] === "pointer";

function loadsWhatWasStored(loop: Loop, load: Inst, store: Inst): boolean {
  const isSameKind = load.aux.kind === store.aux.kind && load.rep !== "none";
  if (!isSameKind || !takesAddress(load) || load.args[0] !== store.args[0]) return false;
  const [, index] = load.args;
  const [[counter, offset], [storeCounter, storeOffset]] = [linear(index), linear(store.args[1])];
  const hasFixedLength = index.op === "CheckBounds" && isInvariant(index.args[1], loop);
  return hasFixedLength && isCounterOf(loop, counter) && storeCounter === counter && storeOffset === offset + 1;
}

function carry(graph: FastGraph, loop: Loop, load: Inst, store: Inst): Inst {
  graph.count("element-carried");
  const [elements, index] = load.args;
  const [counter, offset] = linear(index);
  const firstIndex = addAhead(graph, loop, load, "AddInt", [counter.args[0], graph.constant(offset)]);
  const first = addAhead(graph, loop, load, load.op, [elements, firstIndex, index.args[1]], load.aux);
  let stored = store.args[2];
  if (load.aux.kind === Kind.Int32Array) {
    stored = graph.newInst("OrInt", [stored, graph.constant(0)], {}, store.position);
    Object.assign(stored, { block: store.block, origin: store.origin });
    store.block!.insts.splice(store.block!.insts.indexOf(store), 0, stored);
  }
  Object.assign(first, { rep: load.rep, type: load.type });
  return Object.assign(newPhi(graph, loop.header, load, load.rep), {
    args: [first, ...loop.latches.map(() => stored)],
  });
}

export function carryElements(graph: FastGraph): void {
  const dominators = new Dominators(graph);
  const replacements = new Replacements();
  for (const loop of findLoops(graph).all.filter(({ children }) => children.length === 0)) {
    const insts = [...loop.blocks].flatMap((block) => block.insts);
    for (const store of insts.filter(
      (inst) => takesAddress(inst) && inst.rep === "none" && CARRIED_KINDS.has(inst.aux.kind!),
    )) {
      const alwaysRuns = loop.latches.every((latch) => dominators.dominates(store.block!, latch));
      const load = insts.find((inst) => loadsWhatWasStored(loop, inst, store));
      if (!load || !alwaysRuns || !isInvariant(store.args[0], loop)) continue;
      const otherWrites = new Writes();
      for (const inst of insts) if (inst !== store) otherWrites.add(inst, 1);
      if (otherWrites.latestFor(load) === 0) replacements.set(load, carry(graph, loop, load, store));
    }
  }
  replacements.apply(graph);
}
