// Finds the keys that each constructor gives to all of its instances, and the constructors for which none can be told.
import type { Block, Func, Inst } from "../ir/ir.ts";
import { type Key, Type } from "../ir/types.ts";
import { factOnEdge } from "./branches.ts";
import type { Flow } from "./flow.ts";
import { standsForThis } from "./idioms.ts";
import { NOTHING, ofType, type Site } from "./prediction.ts";

const MAX_CONSTRUCTOR_DEPTH = 8;
const NO_CALLEES: ReadonlySet<Func> = new Set();

/** The keys that every path has put on `this`. Those that it has given a value are true. */
type Certain = ReadonlyMap<Key, boolean>;

function intersection([first = new Map(), ...others]: readonly Certain[]): Map<Key, boolean> {
  const shared = [...first].filter(([key]) => others.every((other) => other.has(key)));
  return new Map(shared.map(([key, isAssigned]) => [key, isAssigned && others.every((other) => other.get(key))]));
}

/** False for an arm of a test of a type that the flow has never seen, as in `base !== null && base.call(this)`. */
function mayBeTaken(flow: Flow, func: Func, from: Block, to: Block): boolean {
  const { op, args } = from.terminator;
  if (op !== "Branch") return from.preds.length !== 1 || mayBeTaken(flow, func, from.preds[0], from);
  const { subject, type } = factOnEdge(from, to) ?? {};
  const value = subject && args[0].rep === "bool" ? flow.valueOf(func, subject) : NOTHING;
  return value === NOTHING || value.unknown || (value.type & type!) !== 0;
}

/** What the walk of one constructor has met so far. */
interface Progress {
  /** In the order that they appear. */
  readonly keys: Set<Key>;
  /** Other code has used the instance, and must not have expected the keys that follow. */
  isExposed: boolean;
}

/** Whether a function that the constructor calls gets at the instance's properties, other than as a method does. */
function usesInstance(flow: Flow, site: Site, callee: Func): boolean {
  const accesses = ({ op, args: [object] }: Inst): boolean =>
    (op === "GetProperty" || op === "SetProperty") &&
    (object.op === "Param" || object.op === "LoadEnv") &&
    flow.valueOf(callee, object).sites.includes(site);
  return callee.allInsts().some(accesses);
}

/** Follows a constructor, and what it calls on `this`. */
function walkConstructor(flow: Flow, site: Site, func: Func, seen: Progress, depth: number): Certain {
  if (depth > MAX_CONSTRUCTOR_DEPTH) return new Map();
  const isSelf = (value: Inst | undefined): boolean => {
    if (value === undefined || value.op === "Param" || value.op === "GetProperty") return false;
    return value.op === "Phi" ? standsForThis(value) : flow.valueOf(func, value).sites.includes(site);
  };
  const atEnd = new Map<Block, Certain>();
  for (const block of func.blocks) {
    // A back edge brings nothing that the loop's entry lacks.
    const preds = block.preds.filter((pred) => block.preds.length === 1 || mayBeTaken(flow, func, pred, block));
    const certain = intersection(preds.flatMap((pred) => atEnd.get(pred) ?? []));
    const add = (key: Key, isAssigned: boolean): void => void certain.set(key, isAssigned || certain.get(key) === true);
    for (const inst of block.insts) {
      const { key } = inst.aux;
      const [target, receiver, firstArgument] = inst.args;
      if (inst.info.putsNamed && isSelf(target)) {
        if (key === undefined) site.isBornIrregular = true;
        seen.keys.add(key!);
        if (!seen.isExposed) add(key!, inst.info.family !== "definition" || inst.args.at(-1)!.type !== Type.Undefined);
      }
      if (inst.op === "SetElement" && isSelf(target)) site.isIrregular = true;
      const isSuperCall =
        (inst.op === "Construct" || inst.aux.intrinsic?.name === "$constructWithList") && target !== receiver;
      const isBorrowed =
        inst.op === "Call" && (target.aux.key === "call" || target.aux.key === "apply") && isSelf(firstArgument);
      const callees = flow.summary(func).callees.get(inst) ?? NO_CALLEES;
      if (!isSuperCall && !isBorrowed && !(inst.op === "Call" && isSelf(receiver))) {
        const handsOver = callees.size > 0 && inst.args.some((arg) => arg.op === "NewClosure" || isSelf(arg));
        seen.isExposed ||= handsOver && [...callees].some((callee) => usesInstance(flow, site, callee));
        continue;
      }
      if ((isSuperCall || isBorrowed) && callees.size !== 1) site.isBornIrregular = true;
      if (callees.size !== 1) continue;
      for (const entry of walkConstructor(flow, site, [...callees][0], seen, depth + (isSuperCall ? 1 : 3)))
        add(...entry);
    }
    atEnd.set(block, certain);
  }
  // An early `return` of something else, as in `if (!(this instanceof F)) return new F()`, makes no instance.
  const returns = func.blocks.filter(
    ({ terminator }) => terminator.op === "Return" && terminator.args[0].op !== "Construct",
  );
  return intersection(returns.map((block) => atEnd.get(block)!));
}

function findInstanceKeys(flow: Flow, site: Site): void {
  const seen: Progress = { keys: new Set(), isExposed: false };
  const certain = walkConstructor(flow, site, site.instanceOf!, seen, 0);
  const all = [...seen.keys];
  const firstLate = all.findIndex((key) => !certain.has(key));
  site.keys = firstLate < 0 ? all : all.slice(0, firstLate);
  site.lateKeys = all.slice(site.keys.length);
  const chain = chainOf(site);
  for (const key of all) {
    site.isBornIrregular ||= chain.some(({ getters }) => getters.has(key));
    if (certain.get(key) === false) flow.write(site.field(key), ofType(Type.Undefined));
  }
  site.isIrregular ||= site.isBornIrregular;
}

/** The site, and all that it may inherit from. */
function chainOf(site: Site): Site[] {
  const chain = new Set([site]);
  for (const holder of chain) for (const proto of holder.proto.value.sites) chain.add(proto);
  return [...chain];
}

/** The functions that a factory makes, where more than one call of it is seen. */
function findManyTimesMade(flow: Flow): Set<Func> {
  const [called, factories] = [new Set<Func>(), new Set<Func>()];
  for (const func of flow.world.funcs.values()) {
    for (const [call, callees] of flow.summary(func).callees) {
      const isDirect = callees.size === 1 && flow.valueOf(func, call.args[0]).sites.some((site) => site.func);
      for (const callee of isDirect ? callees : []) (called.has(callee) ? factories : called).add(callee);
    }
  }
  const closures = [...factories].flatMap((factory) => factory.allInsts().filter(({ op }) => op === "NewClosure"));
  return new Set(closures.map(({ aux }) => flow.world.func(aux.func!)));
}

export function findAllInstanceKeys(flow: Flow): void {
  const manyTimesMade = findManyTimesMade(flow);
  for (const site of flow.sites) {
    // A prototype is watched, and so has no shape.
    for (const proto of site.proto.value.sites) proto.isIrregular ||= proto.keys !== undefined && !proto.instanceOf;
    if (!site.instanceOf || site.type !== Type.OtherObject) continue;
    // A shape belongs to one closure of a constructor.
    site.isBornIrregular ||= manyTimesMade.has(site.instanceOf);
    findInstanceKeys(flow, site);
  }
}
