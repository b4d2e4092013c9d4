// Compares code units where a program compares strings of one character, as every hand-written lexer does.
//
// Reads past the end give the empty string or undefined, which stand as numbers below every unit.
import { type Inst, isConstant, rootOf } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { Replacements } from "../ir/rewrite.ts";
import type { FastGraph } from "./fast-graph.ts";
import { twinWeb, webOf, type WebRules } from "./phi-webs.ts";

const EMPTY = -1;
const MISSING = -2;

const ON_UNITS: Partial<Record<Op, Op>> = {
  EqualsAtom: "EqualInt",
  StrictEqual: "EqualInt",
  Identical: "EqualInt",
  CompareStrings: "SubtractInt",
};

function textBehind(value: Inst): Inst {
  const root = rootOf(value);
  return root.op === "Flatten" || root.op === "Canonical" ? textBehind(root.args[0]) : root;
}

function constantUnit({ aux: { value } }: Inst): number | undefined {
  if (value === undefined) return MISSING;
  return typeof value !== "string" || value.length > 1 ? undefined : value ? value.charCodeAt(0) : EMPTY;
}

const TEXTS: WebRules = { isMember: ({ op }) => op === "Phi", behind: textBehind };

function isCharacter(value: Inst): boolean {
  const hasUnit = (source: Inst): boolean =>
    isConstant(source) ? constantUnit(source) !== undefined : source.op === "UnitString";
  return webOf(value, TEXTS).sources.every(hasUnit);
}

export function compareCharacters(graph: FastGraph): void {
  const insts = graph.allInsts();
  if (!insts.some(({ op }) => op === "UnitString")) return;
  const unitOf = twinWeb(graph, TEXTS, "int", (text) =>
    isConstant(text) ? graph.constant(constantUnit(text)) : text.args[0],
  );
  const replacements = new Replacements();
  for (const inst of insts) {
    const operands = inst.args.slice(0, 2);
    const onUnits = ON_UNITS[inst.op];
    if (onUnits && operands.every(isCharacter)) {
      inst.become(onUnits, operands.map(unitOf));
      graph.count("characters-compared");
    }
    // The index has been checked, and so is zero.
    const text = inst.op === "LoadUnit" ? inst.args[0].args[0] : undefined;
    if (text && isCharacter(text)) replacements.set(inst, unitOf(text));
    if (inst.op === "StringLength" && textBehind(inst.args[0]).op === "UnitString")
      replacements.set(inst, graph.constant(1));
  }
  replacements.apply(graph);
}
