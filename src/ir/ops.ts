// Every op, with its operands, effects and traits. The passes and the verifier read this table, and keep no list of
// their own. src/emit/ops defines what each op does.
import { FAST_OPS } from "./fast-ops.ts";
import { GENERIC_OPS } from "./generic-ops.ts";
import type { Aux } from "./ir.ts";
import type { OpInfo } from "./op-info.ts";

type Table = typeof GENERIC_OPS & typeof FAST_OPS;
export type Op = keyof Table;

/** An aux with the fields that the op's row asks for. */
export type AuxOf<O extends Op> = O extends unknown
  ? Table[O] extends OpInfo<infer Field>
    ? Aux & { [Name in Field]: Aux[Name] }
    : never
  : never;

/** The last parameter of a function that makes an instruction. It may be left out only if the op needs no field. */
export type AuxParameter<O extends Op> = Aux extends AuxOf<O> ? [aux?: Aux] : [aux: AuxOf<O>];

const BLANK_ROW = Object.fromEntries(
  Object.values({ ...GENERIC_OPS, ...FAST_OPS }).flatMap((row) => Object.keys(row).map((trait) => [trait, undefined])),
);

/** With every trait present and in one order, so that reading one is as quick for the compiler as for its own output. */
function completeRow(row: OpInfo): OpInfo {
  return Object.assign({ ...BLANK_ROW }, row);
}

export const OPS = Object.fromEntries(
  Object.entries({ ...GENERIC_OPS, ...FAST_OPS }).map(([name, row]) => [name, completeRow(row)]),
) as Readonly<Record<Op, OpInfo>>;
