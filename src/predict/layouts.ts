// Chooses, from the flow, the shape of each literal and class and the element kind of each array.
//
// One choice serves every function, generic or fast, so values stay unboxed across calls and stores. Each
// choice feeds back into the flow, which is solved again.
import { Kind } from "../../layout/kinds.ts";
import type { Block, Func, Inst } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { type FieldRep, type Key, Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { strayValue } from "./lookup.ts";
import { expects, fieldRepFor, join, joinAll, NOTHING, ofType, type Site } from "./prediction.ts";
import { literalSite, symbolKey } from "./properties.ts";

const MAX_FIELDS = 62;
/** Objects are sized for somewhat more than their usual number of keys. */
const ROOM_TO_GROW = 1.5;
/** Objects that may gain more keys than this are of many kinds, like the nodes of a syntax tree, and each gains a few. */
const MAX_SPARE_FIELDS = 6;
const MAX_CONSTRUCTOR_DEPTH = 8;

/** The keys that every path has put on `this`. Those that it has given a value are true. */
type Certain = ReadonlyMap<Key, boolean>;

function intersection([first = new Map(), ...others]: readonly Certain[]): Map<Key, boolean> {
  const shared = [...first].filter(([key]) => others.every((other) => other.has(key)));
  return new Map(shared.map(([key, isAssigned]) => [key, isAssigned && others.every((other) => other.get(key))]));
}

/** Follows a constructor, and what it calls on `this`, and adds the keys to `seen` in the order that they appear. */
function walkConstructor(flow: Flow, site: Site, func: Func, seen: Set<Key>, depth: number): Certain {
  if (depth > MAX_CONSTRUCTOR_DEPTH) return new Map();
  const isSelf = (value: Inst | undefined): boolean =>
    value !== undefined &&
    value.op !== "Param" &&
    value.op !== "GetProperty" &&
    value.op !== "Phi" &&
    flow.valueOf(func, value).sites.includes(site);
  const atEnd = new Map<Block, Certain>();
  for (const block of func.blocks) {
    // A back edge brings nothing that the loop's entry lacks.
    const certain = intersection(block.preds.flatMap((pred) => atEnd.get(pred) ?? []));
    const add = (key: Key, isAssigned: boolean): void => void certain.set(key, isAssigned || certain.get(key) === true);
    for (const inst of block.insts) {
      const { key } = inst.aux;
      const [target, receiver, firstArgument] = inst.args;
      if (inst.info.putsNamed && isSelf(target)) {
        if (key === undefined) site.isIrregular = true;
        seen.add(key!);
        add(key!, inst.info.family !== "definition" || inst.args.at(-1)!.type !== Type.Undefined);
      }
      const isSuperCall =
        (inst.op === "Construct" || inst.aux.intrinsic?.name === "$constructWithList") && target !== receiver;
      const isBorrowed =
        inst.op === "Call" && (target.aux.key === "call" || target.aux.key === "apply") && isSelf(firstArgument);
      if (!isSuperCall && !isBorrowed && !(inst.op === "Call" && isSelf(receiver))) continue;
      const callees = flow.summary(func).callees.get(inst) ?? new Set<Func>();
      if (isSuperCall && callees.size !== 1) site.isIrregular = true;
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
  const seen = new Set<Key>();
  const certain = walkConstructor(flow, site, site.instanceOf!, seen, 0);
  const all = [...seen];
  const firstLate = all.findIndex((key) => !certain.has(key));
  site.keys = firstLate < 0 ? all : all.slice(0, firstLate);
  site.lateKeys = all.slice(site.keys.length);
  const chain = chainOf(site);
  for (const key of all) {
    site.isIrregular ||= chain.some(({ getters }) => getters.has(key));
    if (certain.get(key) === false) flow.write(site.field(key), ofType(Type.Undefined));
  }
}

/** The site, and all that it may inherit from. */
function chainOf(site: Site): Site[] {
  const chain = new Set([site]);
  for (const holder of chain) for (const proto of holder.proto.value.sites) chain.add(proto);
  return [...chain];
}

function elementKind(flow: Flow, site: Site): Kind {
  const elements = flow.read(site.elements);
  if (site.origin === "holes") return Kind.ArrayAny;
  if (elements === NOTHING || expects(elements, Type.Int, Type.None)) return Kind.ArrayInt;
  return expects(elements, Type.Number, Type.None) ? Kind.ArrayDouble : Kind.ArrayAny;
}

/**
 * Arrays of numbers that one access reads all hold doubles if any does, and an array that gets no elements
 * goes with the others. The access then needs one guard.
 */
function unifyArrays(flow: Flow): void {
  for (const [func, inst] of flow.world.occurrencesOf("GetElement", "SetElement", "IterationValue")) {
    const arrays = flow.valueOf(func, inst.args[0]).sites.filter((site) => site.type === Type.Array);
    const elements = joinAll(arrays.map((site) => flow.read(site.elements)));
    for (const site of arrays)
      if (site.origin === "empty" && site.elements.value === NOTHING) flow.write(site.elements, elements);
    const kinds = arrays.map((site) => elementKind(flow, site));
    if (kinds.includes(Kind.ArrayAny) || !kinds.includes(Kind.ArrayDouble)) continue;
    for (const site of arrays) flow.write(site.elements, ofType(Type.Number));
  }
}

/** Where the program tests an element for undefined, it reads the holes of that array as a matter of course. */
function noteReadsOfHoles(flow: Flow): void {
  for (const [func, { aux, args }] of flow.world.occurrencesOf("IsType")) {
    if (!(aux.types! & Type.Undefined)) continue;
    for (const read of (args[0].op === "Phi" ? args[0].args : args).filter((arg) => arg.op === "GetElement")) {
      for (const site of flow.valueOf(func, read.args[0]).sites) {
        // An array that starts empty and is only assigned to is then a table with gaps.
        if (site.origin === "empty" && site.elements.value !== NOTHING) site.origin = "holes";
        if (site.origin === "holes") flow.write(site.elements, ofType(Type.Undefined));
      }
    }
  }
}

/** Whether an index is zero the first time round, or is a length or a count that an object keeps. */
function startsDensely(index: Inst): boolean {
  // A phi's first input comes from outside its loop, so this ends.
  if (index.op === "Phi" || index.op === "ToKey" || index.op === "ToNumeric") return startsDensely(index.args[0]);
  return index.aux.value === 0 || index.op === "GetProperty";
}

/** An array that starts empty and is only assigned to gets gaps, unless some assignment begins at its start. */
function noteGaps(flow: Flow): void {
  const [assigned, dense] = [new Set<Site>(), new Set<Site>()];
  for (const [func, { args }] of flow.world.occurrencesOf("SetElement")) {
    for (const site of flow.valueOf(func, args[0]).sites) (startsDensely(args[1]) ? dense : assigned).add(site);
  }
  for (const site of assigned) if (site.origin === "empty" && !dense.has(site)) site.origin = "holes";
}

/** Adds to the flow what the layouts imply. */
export function settleLayouts(flow: Flow): void {
  for (const site of flow.sites) if (site.instanceOf && site.type === Type.OtherObject) findInstanceKeys(flow, site);
  noteGaps(flow);
  noteReadsOfHoles(flow);
  flow.solve();
  unifyArrays(flow);
  flow.solve();
}

/** The keys that the objects are not all born with, and may get. */
function addedKeys({ fields, keys, lateKeys }: Site): Key[] {
  const stored = [...fields].filter(([key, cell]) => cell.value !== NOTHING && !keys!.includes(key));
  return [...new Set([...lateKeys, ...stored.map(([key]) => key)])];
}

/**
 * Where the objects of several sites meet, a store seems to add its key to them all. If that would cost instances
 * their shape, it is taken to be meant for those that are born with the key.
 */
function disownKeys(flow: Flow): void {
  const [suspected, confirmed] = [new Map<Site, Set<Key>>(), new Map<Site, Set<Key>>()];
  for (const [func, { aux, args }] of flow.world.occurrencesOf("SetProperty")) {
    const { sites } = flow.valueOf(func, args[0]);
    const others = sites.filter(({ keys }) => keys && !keys.includes(aux.key!));
    const verdicts = sites.some(({ keys }) => keys?.includes(aux.key!)) ? suspected : confirmed;
    for (const site of others) remember(verdicts, site, () => new Set()).add(aux.key!);
  }
  for (const [site, keys] of suspected) {
    if (!site.instanceOf || hasRoomFor(site, addedKeys(site))) continue;
    site.disowned = new Set([...keys].filter((key) => !confirmed.get(site)?.has(key) && !site.lateKeys.includes(key)));
    for (const key of site.disowned) site.field(key).value = NOTHING;
  }
}

/** Whether every instance can have a field for each of these keys too. */
function hasRoomFor({ keys, lateKeys }: Site, added: readonly Key[]): boolean {
  return added.length - lateKeys.length <= MAX_SPARE_FIELDS && keys!.length + added.length <= MAX_FIELDS;
}

/** The inline fields for objects that grow. A recorded run knows better than the flow how far they do. */
function roomFor(site: Site): number {
  const { keys, lateKeys, growth } = site;
  const room = growth
    ? Math.min(growth.mostKeys, Math.ceil(growth.usualKeys * ROOM_TO_GROW))
    : keys!.length + Math.min(addedKeys(site).length, lateKeys.length + MAX_SPARE_FIELDS);
  return Math.min(MAX_FIELDS, Math.max(room, keys!.length, 1));
}

/** Instances that grow are still born whole, with room for more. If they all have room, one guard serves for them. */
function planGrowth(site: Site, constructor: Func): void {
  const [keys, added, owner] = [site.keys!, addedKeys(site), constructor.name];
  const reps = keys.map((): FieldRep => "value");
  const isRegular = !site.isIrregular && keys.length <= MAX_FIELDS;
  const isForeseen = (site.growth?.mostKeys ?? 0) <= keys.length + added.length;
  if (isRegular && isForeseen && keys.length > 0 && hasRoomFor(site, added))
    constructor.instanceShape = site.shape = { keys, reps, capacity: keys.length + added.length, extras: added, owner };
  else if (isRegular && site.lateKeys.length === 0)
    constructor.instanceShape = { keys, reps, capacity: roomFor(site), owner };
  else if (constructor.info.role === "function" && roomFor(site) > constructor.info.fieldCount)
    constructor.info = { ...constructor.info, fieldCount: roomFor(site) };
}

function chooseShape(flow: Flow, site: Site): void {
  const { growth, instanceOf } = site;
  const keys = site.keys!;
  site.isIrregular ||= growth?.isTable ?? false;
  site.grows ||= site.lateKeys.length > 0 || (growth ? growth.mostKeys > keys.length : addedKeys(site).length > 0);
  if (site.isIrregular || site.grows || keys.length > MAX_FIELDS) return instanceOf && planGrowth(site, instanceOf);
  // An inline cache reads only a boxed field without a call.
  const isCached = (key: Key): boolean => !flow.observations && flow.strayReads.has(key);
  const reps = keys.map((key) =>
    isCached(key) ? "value" : fieldRepFor(join(flow.read(site.field(key)), strayValue(flow, site, key))),
  );
  site.shape = { keys, reps, capacity: Math.max(keys.length, 1), owner: site.instanceOf?.name };
  if (site.instanceOf) site.instanceOf.instanceShape = site.shape;
}

/** The keys that the site's objects may keep in their overflow storage. The first moves there with the others. */
function overflowingKeys(site: Site): Key[] {
  const { fields, func, instanceOf, keys } = site;
  if (func) return [...fields].flatMap(([key, { value }]) => (value === NOTHING || key === "prototype" ? [] : key));
  const all = instanceOf && keys ? [...keys, ...addedKeys(site)] : [];
  return all.length > MAX_FIELDS ? all : [];
}

/** A name in a module's variable, as in `object[kState]`, is likely to be the same each time, and gets caches. */
function markSteadyKeys(flow: Flow): void {
  for (const [func, inst] of flow.world.occurrencesOf("GetElement", "SetElement")) {
    const key = inst.args[1].op === "CheckInitialized" ? inst.args[1].args[0] : inst.args[1];
    const isName = key.op === "LoadGlobal" && expects(flow.valueOf(func, key), Type.String | Type.Symbol);
    const variable = isName ? key.aux.variable : symbolKey(key);
    if (variable !== undefined) inst.aux = { ...inst.aux, variable };
  }
}

/** Writes the choices into the generic IR, so that generic code makes what fast code expects. */
export function applyLayouts(flow: Flow): void {
  disownKeys(flow);
  for (const site of flow.sites) {
    if (site.keys) chooseShape(flow, site);
    for (const key of overflowingKeys(site)) flow.world.overflowingKeys.add(key);
    if (site.type === Type.Array && site.origin !== "foreign") site.kind = elementKind(flow, site);
  }
  markSteadyKeys(flow);
  for (const [, inst] of flow.world.occurrencesOf("NewArray"))
    inst.aux = { kind: flow.arraySite(inst, "filled").kind ?? Kind.ArrayInt };
  for (const [, inst] of flow.world.occurrencesOf("NewObject")) {
    const site = literalSite(flow, inst);
    const given = inst.aux.shape!;
    flow.alias(inst, site);
    inst.aux = {
      shape: site.shape ?? {
        ...given,
        capacity: Math.max(given.capacity, roomFor(site)),
      },
    };
  }
}
