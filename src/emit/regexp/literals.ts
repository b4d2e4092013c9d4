// Chooses the patterns that become machine code, among the literals and those that modules are expected to build. The
// runtime looks a pattern up in their list when it first matches. Any other goes through the runtime's matcher.
import { RegExpHeader, RegExpOp } from "../../../layout/regexp.ts";
import type { Func, Inst } from "../../ir/ir.ts";
import { isStaticCell, type StaticCell } from "../../ir/types.ts";
import { packageOf } from "../../modules/tsconfig.ts";
import type { Optimized } from "../../opt/optimize.ts";
import { isOwn } from "../../predict/origins.ts";
import { guessPatterns } from "../../predict/rehearsal/rehearse.ts";
import { writeTable } from "../data.ts";
import { contentName } from "../object-unit.ts";
import type { StaticValue, Unit } from "../unit.ts";
import { compileLiteral, decode, type MatchingProgram, unitSetOfList } from "./program.ts";
import { SetTables } from "./sets.ts";
import { SearchWriter } from "./translate.ts";

/** In instructions of matching programs, each of which takes some tens of bytes. */
const PROGRAM_BUDGET = 10000;
/** The same, for the second search that a pattern needs for UTF-16 text. */
const WIDE_BUDGET = 1500;
/** The bounds beyond Latin-1 that one set may have, since they are tested one by one. */
const MAX_WIDE_BOUNDS = 24;
const MAX_PATTERN_SIZE = 1000;
/** What a pattern costs however short it is, and even if it is turned down. */
const PATTERN_OVERHEAD = 8;

type Literal = readonly [source: string, flagLetters: string];

function literalsIn(func: Func, hook: StaticCell): Literal[] {
  const isLiteral = ({ op, args }: Inst): boolean => {
    const callee = op === "Call" ? args[0].aux.value : undefined;
    return isStaticCell(callee) && callee.name === hook.name;
  };
  const calls = func.allInsts().filter(isLiteral);
  return calls.map(({ args }) => [args[2].aux.value as string, args[3].aux.value as string]);
}

/** The patterns that may be hot, likeliest first. One in cold code is often kept for its neighbours. */
function candidates({ graphs, funcs, context }: Optimized): Literal[] {
  const { world } = context.flow;
  const inlined = graphs.flatMap((graph) => [...graph.inlined]);
  const hot = new Set([...graphs.map(({ func }) => func), ...inlined].filter(({ source }) => source));
  const hotSources = new Set(Array.from(hot, ({ source }) => source));
  const near = [...funcs].filter((func) => hotSources.has(func.source) && !hot.has(func));
  const rank = (func: Func): number =>
    (isOwn(func) ? 0 : 3) + (hot.has(func) ? 0 : func.info.role === "module" ? 1 : 2);
  const hook = world.library.hooks.get("regExpLiteral") as StaticCell;
  const literals = [...hot, ...near].toSorted((a, b) => rank(a) - rank(b)).flatMap((func) => literalsIn(func, hook));

  const hotPackages = new Set(Array.from(hotSources, (source) => packageOf(source!.path)));
  const modules = world.modules.filter(
    ({ source, funcs: [first] }) => source && funcs.has(first) && hotPackages.has(packageOf(source.path)),
  );
  return [...literals, ...guessPatterns(world, funcs, modules).map(({ source, flags }): Literal => [source, flags])];
}

/** Pairs of surrogates are left to the matcher. */
function suitsWideText({ code, sets }: MatchingProgram): boolean {
  return !code[RegExpHeader.Unicode] && sets.every((bounds) => unitSetOfList(bounds).beyond.length <= MAX_WIDE_BOUNDS);
}

export function writeRegExpLiterals(unit: Unit, optimized: Optimized): void {
  const rows: StaticValue[] = [];
  const sets = new SetTables(unit);
  const seen = new Set<string>();
  let [budget, wideBudget] = [PROGRAM_BUDGET, WIDE_BUDGET];
  for (const [source, flagLetters] of candidates(optimized)) {
    const name = `search_${unit.image.name}_${contentName(`${flagLetters}/${source}`)}`;
    if (seen.has(name) || (budget -= PATTERN_OVERHEAD) < 0) continue;
    seen.add(name);
    const program = compileLiteral(source, flagLetters);
    if (!program) continue;
    const instructions = decode(program);
    const refersBack = [...instructions.values()].some(({ op }) => op === RegExpOp.BackReference);
    if (refersBack || instructions.size > Math.min(budget, MAX_PATTERN_SIZE)) continue;
    budget -= instructions.size;
    const write = (symbol: string, isWide: boolean): StaticValue => {
      unit.add(new SearchWriter(unit, sets, symbol, program, instructions, isWide).write());
      return unit.address(symbol);
    };
    const hasWideSearch = suitsWideText(program) && (wideBudget -= instructions.size) >= 0;
    rows.push(unit.string(source), program.flags, write(name, false), hasWideSearch ? write(`wide_${name}`, true) : 0);
  }
  if (rows.length > 0) writeTable(unit, `${unit.image.name}_literals`, [...rows, 0]);
}
