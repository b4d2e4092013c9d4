// Chooses the regular-expression literals that become C, and lists them for the runtime, which looks a pattern up
// when it first matches. Any other pattern, and any UTF-16 text, goes through the runtime's matcher.
import { RegExpOp } from "../../../layout/regexp.ts";
import { contentName } from "../c-text.ts";
import { CUnit } from "../unit.ts";
import type { Func } from "../../ir/ir.ts";
import { isStaticCell, type StaticCell } from "../../ir/types.ts";
import type { Optimized } from "../../opt/optimize.ts";
import { isOwn } from "../../predict/heat.ts";
import { compileLiteral, decode } from "./program.ts";
import { SearchWriter } from "./translate.ts";

/** In instructions of matching programs. The C compiler's time is what limits them. */
const PROGRAM_BUDGET = 1000;
const MAX_PATTERN_SIZE = 300;
/** What a pattern costs however short it is, and even if it is turned down. */
const PATTERN_OVERHEAD = 8;

type Literal = readonly [source: string, flagLetters: string];

function literalsIn(func: Func, hook: StaticCell): Literal[] {
  return func.allInsts().flatMap(({ op, args }) => {
    const callee = op === "Call" ? args[0].aux.value : undefined;
    const isLiteral = isStaticCell(callee) && callee.name === hook.name;
    return isLiteral ? [[args[2].aux.value as string, args[3].aux.value as string] as const] : [];
  });
}

/** The functions whose literals may be hot, likeliest first. One in cold code is often kept for its neighbours. */
function candidates({ graphs, warm, context }: Optimized): Func[] {
  const inlined = graphs.flatMap((graph) => graph.allInsts().flatMap(({ origin }) => origin?.func ?? []));
  const hot = new Set([...graphs.map(({ func }) => func), ...inlined, ...warm].filter(({ source }) => source));
  const hotSources = new Set(Array.from(hot, ({ source }) => source));
  const near = [...context.flow.world.funcs.values()].filter((func) => hotSources.has(func.source) && !hot.has(func));
  const rank = (func: Func): number =>
    (isOwn(func) ? 0 : 3) + (hot.has(func) ? 0 : func.info.role === "module" ? 1 : 2);
  return [...hot, ...near].toSorted((a, b) => rank(a) - rank(b));
}

/** Gives no unit if there is no such literal. */
export function emitRegExpLiterals(optimized: Optimized | undefined): CUnit[] {
  if (!optimized) return [];
  const hook = optimized.context.flow.world.library.hooks.get("regExpLiteral") as StaticCell;
  const unit = new CUnit("fast");
  unit.add('#include "text/regexp/matcher.h"');
  const rows: string[] = [];
  const seen = new Set<string>();
  let budget = PROGRAM_BUDGET;
  for (const [source, flagLetters] of candidates(optimized).flatMap((func) => literalsIn(func, hook))) {
    const name = `search_${contentName(`${flagLetters}/${source}`)}`;
    if (seen.has(name) || (budget -= PATTERN_OVERHEAD) < 0) continue;
    seen.add(name);
    const program = compileLiteral(source, flagLetters);
    const instructions = decode(program);
    const refersBack = [...instructions.values()].some(({ op }) => op === RegExpOp.BackReference);
    if (refersBack || instructions.size > Math.min(budget, MAX_PATTERN_SIZE)) continue;
    budget -= instructions.size;
    unit.add(new SearchWriter(program, instructions).function(name));
    rows.push(`{${unit.string(source, false)}, ${program.flags}, ${name}}`);
  }
  unit.add(`const CompiledLiteral program_literals[] = {${[...rows, "{0}"].join(", ")}};`);
  return rows.length === 0 ? [] : [unit];
}
