// Chooses, from the flow, the shape of each literal and class and the element kind of each array.
//
// One choice serves every function, generic or fast, so values stay unboxed across calls and stores. Each
// choice feeds back into the flow, which is solved again.
import { Kind } from "../../layout/kinds.ts";
import type { Func, Inst } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { type FieldRep, type Key, Type } from "../ir/types.ts";
import { accessorCell } from "./accessors.ts";
import type { Flow } from "./flow.ts";
import { findAllInstanceKeys } from "./instance-keys.ts";
import { strayValue } from "./lookup.ts";
import { expects, fieldRepFor, join, joinAll, NOTHING, ofType, type Site } from "./prediction.ts";
import { literalSite, symbolKey } from "./properties.ts";

const MAX_FIELDS = 62;
/** Objects are sized for somewhat more than their usual number of keys. */
const ROOM_TO_GROW = 1.5;
/** Objects that may gain more keys than this are of many kinds, like the nodes of a syntax tree, and each gains a few. */
const MAX_SPARE_FIELDS = 6;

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

/** What is read from a key that nothing writes has no prediction. To store it still adds a property. */
function noteStoresOfNothing(flow: Flow): void {
  for (const [func, { aux, args }] of flow.world.occurrencesOf("SetProperty")) {
    if (flow.valueOf(func, args[1]) !== NOTHING) continue;
    for (const site of flow.valueOf(func, args[0]).sites) {
      const isNew = site.keys?.includes(aux.key!) === false && !accessorCell(site, "setters", aux.key!);
      if (isNew && site.field(aux.key!).value === NOTHING) flow.write(site.field(aux.key!), ofType(Type.Undefined));
    }
  }
}

/** Adds to the flow what the layouts imply. */
export function settleLayouts(flow: Flow): void {
  findAllInstanceKeys(flow);
  noteStoresOfNothing(flow);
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

/**
 * Instances that grow, or are reshaped later, are still born whole, with room for more. If they only grow and all have
 * room, one guard serves for them.
 */
function planGrowth(site: Site, constructor: Func): void {
  const [keys, added, owner] = [site.keys!, addedKeys(site), constructor.name];
  const reps = keys.map((): FieldRep => "value");
  const isBornWhole = !site.isBornIrregular && keys.length <= MAX_FIELDS && (keys.length > 0 || !site.isIrregular);
  const isForeseen = (site.growth?.mostKeys ?? 0) <= keys.length + added.length;
  if (!site.isIrregular && isForeseen && keys.length > 0 && hasRoomFor(site, added))
    constructor.instanceShape = site.shape = { keys, reps, capacity: keys.length + added.length, extras: added, owner };
  else if (isBornWhole && site.lateKeys.length === 0)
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
