// What the optimizer chose and what it left in loops, as notes on source lines.
import type { Source } from "../diagnostics/diagnostic.ts";
import { displayPath, locate } from "../diagnostics/format.ts";
import { type Func, type Inst, isCoroutine, type Origin, prologueOf } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { Type } from "../ir/types.ts";
import type { FastGraph, OptContext } from "../opt/fast-graph.ts";
import type { Optimized } from "../opt/optimize.ts";
import { MAX_FUNCTION_SIZE } from "../opt/selection.ts";
import { onlyDrives } from "../predict/driving-loops.ts";
import { estimateHeat } from "../predict/heat.ts";
import { isOwn } from "../predict/origins.ts";
import { NOTHING } from "../predict/prediction.ts";
import { type Cause, causeOf } from "./causes.ts";
import { type Cost, COSTS, type LoopContract, loopContracts } from "./contract.ts";
import { describePrediction, describeValue } from "./values.ts";

/** In the order that a line's notes are listed. */
const NOTE_KINDS = ["fast", "generic", "loop", "value", "inlined", ...COSTS] as const;

export interface Note {
  readonly line: number;
  readonly kind: (typeof NOTE_KINDS)[number];
  readonly text: string;
  readonly advice?: string;
  /** Of a loop: how many of each cost it has, apart from those of its inner loops. */
  readonly costs?: Readonly<Record<Cost, number>>;
}

export interface FileReport {
  readonly path: string;
  readonly lines: readonly string[];
  readonly notes: readonly Note[];
}

type Place = NonNullable<Origin["caller"]>;

function titleOf({ info }: Func): string {
  return info.role === "module" ? "the module's top level" : info.displayName || "anonymous function";
}

/** The compiler's own bindings start with a percent sign. */
function isNamed({ binding }: Inst): boolean {
  return binding !== undefined && binding !== "this" && !binding.startsWith("%");
}

/** A function that the compiler made, such as the one that runs the modules. */
function isSynthetic({ info }: Func): boolean {
  return info.role !== "module" && (info.start === info.end || info.displayName.startsWith("<"));
}

/** A loop's copy for re-entry repeats what the fast version around it says. */
function isForReEntry(graph: FastGraph, siblings: readonly FastGraph[]): boolean {
  return siblings.some((other) => other !== graph && graph.loop && (other.loop?.blocks.has(graph.loop.header) ?? true));
}

class Annotator {
  readonly notes = new Map<Source, Map<string, Note>>();

  constructor(
    private readonly context: OptContext,
    private readonly isShown: (source: Source) => boolean,
  ) {}

  /** A note on code that is not shown goes to the call that it was inlined through. */
  private add({ origin, position }: Place, note: Omit<Note, "line">): void {
    const { source } = origin.func;
    if (!source || !this.isShown(source)) return origin.caller && this.add(origin.caller, note);
    const { line } = locate(source, position);
    remember(this.notes, source, () => new Map()).set(`${line} ${note.kind} ${note.text}`, { line, ...note });
  }

  private addAt({ origin, position }: Inst, note: Omit<Note, "line">): void {
    if (origin) this.add({ origin, position }, note);
  }

  private addOnFunction(func: Func, note: Omit<Note, "line">): void {
    this.add({ origin: { func }, position: func.info.start }, note);
  }

  private whyGeneric(func: Func, heat: number): Cause {
    const { size, loops } = this.context.factsOf(func);
    const { observed } = this.context.flow.summary(func);
    if (observed) return { text: "the recorded run spent more of its time elsewhere" };
    if (heat === 0 && loops.all.length === 0) return { text: "no loop or recursion leads to it" };
    if (heat === 0 || (func.info.role === "module" && loops.all.every((loop) => onlyDrives(func, loop))))
      return { text: "its loops print each time, or run over a literal" };
    if (!isOwn(func) && size <= MAX_FUNCTION_SIZE)
      return { text: "too little is known of its values", advice: "Build with a profile." };
    return { text: `it has ${size} instructions`, advice: "Give its hot loop a function of its own." };
  }

  noteGeneric(func: Func, heat: number): void {
    if (func.info.role === "module" && this.context.factsOf(func).loops.all.length === 0) return;
    const { text, advice } = this.whyGeneric(func, heat);
    this.addOnFunction(func, { kind: "generic", text: `${titleOf(func)} has no fast version: ${text}`, advice });
  }

  noteFast(func: Func): void {
    const { flow, signatures } = this.context;
    const signature = signatures.get(func);
    if (signature) {
      const parameters = prologueOf(func).flatMap((read, index) => {
        if (read.op !== "Param") return [];
        const name = read.binding ?? `argument ${read.aux.index! + 1}`;
        return [`${name}: ${describeValue(signature.parameters[index], flow.valueOf(func, read))}`];
      });
      const result = describeValue(signature.result, flow.summary(func).result.value);
      this.addOnFunction(func, { kind: "fast", text: `${titleOf(func)}(${parameters.join(", ")}) returns ${result}` });
    } else if (func.info.role !== "module") {
      const reason = isCoroutine(func) ? "it can be suspended" : "it has a `try`";
      this.addOnFunction(func, { kind: "fast", text: `${titleOf(func)} is called with boxed arguments, as ${reason}` });
    }
    for (const inst of func.allInsts()) {
      if (!isNamed(inst) || inst.info.prologue || inst.op === "Phi") continue;
      const prediction = flow.valueOf(func, inst);
      if (prediction.sites.every(({ type }) => type === Type.Function)) continue;
      const text = `${inst.binding}: ${describePrediction(prediction)}`;
      this.add({ origin: { func }, position: inst.position }, { kind: "value", text });
    }
  }

  noteGraph(graph: FastGraph): void {
    for (const contract of loopContracts(graph)) this.noteLoop(graph, contract);
    for (const origin of new Set(graph.allInsts().map((inst) => inst.origin))) {
      for (let at = origin; at?.caller; at = at.caller.origin) {
        if (!isSynthetic(at.func) && (at.func.source || at.caller.origin.func.source))
          this.add(at.caller, { kind: "inlined", text: titleOf(at.func) });
      }
    }
  }

  private describeLoopVariable(phi: Inst): string {
    const { func } = phi.origin!;
    const generic = func
      .allInsts()
      .find(({ op, binding, position }) => op === "Phi" && binding === phi.binding && position === phi.position);
    return `${phi.binding}: ${describeValue(phi.rep, generic ? this.context.flow.valueOf(func, generic) : NOTHING)}`;
  }

  private noteLoop(graph: FastGraph, { loop, costs }: LoopContract): void {
    const { phis, insts } = loop.header;
    const first = phis[0] ?? insts[0];
    const counts = Object.fromEntries(COSTS.map((cost) => [cost, costs[cost].length])) as Record<Cost, number>;
    const plural = (cost: Cost): string => (counts[cost] === 1 ? cost : cost === "box" ? "boxes" : `${cost}s`);
    const left = COSTS.filter((cost) => counts[cost] > 0).map((cost) => `${counts[cost]} ${plural(cost)}`);
    const variables = phis.filter((phi) => isNamed(phi) && phi.origin?.func.source);
    const parts = [
      ...(first.origin?.func.source && first.origin.caller ? [`inlined in ${titleOf(graph.func)}`] : []),
      ...(variables.length > 0 ? [variables.map((phi) => this.describeLoopVariable(phi)).join(", ")] : []),
      left.join(", ") || "no call, allocation, box, barrier or guard",
    ];
    this.addAt(first, { kind: "loop", text: parts.join("; "), costs: counts });
    for (const cost of COSTS)
      for (const inst of costs[cost]) this.addAt(inst, { kind: cost, ...causeOf(this.context.flow.world, cost, inst) });
  }
}

/** `isShown` picks the files to report on. */
export function buildReport({ context, graphs }: Optimized, isShown: (source: Source) => boolean): FileReport[] {
  const annotator = new Annotator(context, isShown);
  const graphsOf = new Map<Func, FastGraph[]>();
  for (const graph of graphs) remember(graphsOf, graph.func, () => []).push(graph);
  for (const [func, heat] of estimateHeat(context.flow)) {
    if (!func.source || !isShown(func.source) || isSynthetic(func)) continue;
    const own = graphsOf.get(func) ?? [];
    if (own.length === 0) annotator.noteGeneric(func, heat);
    else annotator.noteFast(func);
    for (const graph of own) if (!isForReEntry(graph, own)) annotator.noteGraph(graph);
  }
  const rank = ({ kind }: Note): number => NOTE_KINDS.indexOf(kind);
  const files = [...annotator.notes].map(([source, notes]) => ({
    path: displayPath(source.path),
    lines: source.text.replace(/\r?\n$/, "").split(/\r\n?|\n/),
    notes: [...notes.values()].toSorted((a, b) => a.line - b.line || rank(a) - rank(b)),
  }));
  return files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
}

export function notesByLine({ notes }: FileReport): Map<number, Note[]> {
  const byLine = new Map<number, Note[]>();
  for (const note of notes) remember(byLine, note.line, () => []).push(note);
  return byLine;
}
