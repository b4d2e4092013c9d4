// How values flow into and out of properties.
import { type Inst, isConstant } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { type Key, keyOfConstant, Type } from "../ir/types.ts";
import { accessorCell } from "./accessors.ts";
import { call } from "./calls.ts";
import { constantPosition, elementAt, elementsOf, isUnseen, storeElements, valuesOf } from "./containers.ts";
import type { Flow } from "./flow.ts";
import { lookUp } from "./lookup.ts";
import { isPackage } from "./origins.ts";
import {
  cellIn,
  expects,
  join,
  joinAll,
  narrow,
  NOTHING,
  ofType,
  type Prediction,
  type Site,
  UNKNOWN,
} from "./prediction.ts";
import { noteTag } from "./unions.ts";

const PRIMITIVE_PROTOTYPES: readonly [Type, string][] = [
  [Type.String, "StringPrototype"],
  [Type.Number, "NumberPrototype"],
];

export function primitivePrototypes(type: Type): string[] {
  return PRIMITIVE_PROTOTYPES.filter(([primitive]) => type & primitive).map(([, name]) => name);
}

/** With nothing known of the receiver, the use tells: only strings have these. */
export function wantsString({ unknown }: Prediction, key: Key): boolean {
  return unknown && (key === "charCodeAt" || key === "codePointAt");
}

export function getProperty(flow: Flow, receiver: Prediction, key: Key): Prediction {
  if (wantsString(receiver, key)) return getProperty(flow, ofType(Type.String), key);
  const hasLength = (site: Site): boolean => (site.type & (Type.Array | Type.TypedArray)) !== 0;
  if (key === "length" && (isUnseen(receiver) || receiver.type & Type.String || receiver.sites.some(hasLength)))
    return ofType(Type.Int);
  if (isUnseen(receiver) && !flow.frozen && !flow.isGuessing && isPackage(flow.current)) flow.strayReads.add(key);
  let found = receiver.unknown ? UNKNOWN : NOTHING;
  for (const site of receiver.sites) found = join(found, lookUp(flow, site, key, site.prediction));
  if (!(receiver.type & (Type.String | Type.Number))) return found;
  const holders = primitivePrototypes(receiver.type).map((name) => flow.builtin(name));
  return joinAll([found, ...holders.map((site) => lookUp(flow, site, key, site.prediction))]);
}

function noteMethods(flow: Flow, key: Key, value: Prediction): void {
  if (!(value.type & Type.Function) || flow.frozen) return;
  for (const site of value.sites) if (site.func) flow.write(cellIn(flow.methodsByKey, key), site.prediction);
}

/** A prototype's functions are taken to get the objects that inherit them. */
export function noteHome(flow: Flow, site: Site, value: Prediction): void {
  if (site.heirs && !flow.frozen) for (const { func } of value.sites) if (func) flow.summary(func).homes.add(site);
}

function store(flow: Flow, site: Site, key: Key, value: Prediction, source?: Inst): void {
  const field = site.field(key);
  if (field.value === NOTHING && value !== NOTHING) flow.wakeReaders(site.newField);
  flow.write(field, value);
  noteHome(flow, site, value);
  noteTag(flow, site, key, source);
}

/** As in `if (!Math.trunc) Math.trunc = …`: the built-in has the key, so the store is not expected to run. */
function isPolyfill(flow: Flow, holder: string, key: Key): boolean {
  const test = flow.summary(flow.current).facts[flow.inst.block!.id];
  const findsItMissing = test?.subject.aux.key === key && !(test.type & Type.Function);
  return findsItMissing && flow.world.builtinProperty(holder, key) !== undefined;
}

/** `source` is the instruction that gives the value, where one does. */
export function setProperty(flow: Flow, receiver: Prediction, key: Key, value: Prediction, source?: Inst): void {
  for (const site of receiver.sites) {
    if (site.isOpaque || (site.type === Type.Array && key === "length")) continue;
    if (site.builtin && isPolyfill(flow, site.builtin.cell.name, key)) continue;
    if (receiver.type === Type.Array && !receiver.unknown && !flow.frozen) site.grows = true;
    const setter = flow.inst.op === "SetProperty" ? accessorCell(site, "setters", key) : undefined;
    if (setter) call(flow, flow.read(setter), site.prediction, [value]);
    else store(flow, site, key, value, source);
  }
  noteMethods(flow, key, value);
  if (!isUnseen(receiver)) return;
  // It may reach any object's field, and so counts as one that live code has written.
  flow.write(Object.assign(cellIn(flow.strayStores, key), { isLive: true }), value);
  flow.escape([value]);
}

/** The well-known symbol that a computed key such as `[Symbol.iterator]` seems to be. */
export function symbolKey({ op, aux, args }: Inst): Key | undefined {
  // The phi is that of `typeof Symbol === "function" && Symbol.iterator`. Its first input comes from outside any loop.
  if (op === "ToKey" || (op === "Phi" && args.length === 2 && args[1].rep === "bool")) return symbolKey(args[0]);
  const isOfSymbol = op === "GetProperty" && args[0].op === "GetGlobalProperty" && args[0].aux.key === "Symbol";
  return isOfSymbol ? keyOfConstant({ cell: "symbol", name: aux.key! }) : undefined;
}

export function getElement(flow: Flow, container: Prediction, key: Prediction): Prediction {
  const index = flow.inst.args[1];
  const symbol = symbolKey(index);
  if (symbol !== undefined) return getProperty(flow, container, symbol);
  if (!expects(key, Type.Number) && key !== NOTHING) return valuesOf(flow, container);
  return elementAt(flow, container, isConstant(index) ? constantPosition(index) : undefined);
}

/** `E[E.name = 1] = "name"` makes a member of an enum. */
function noteMember({ inst, frozen }: Flow, { sites }: Prediction): void {
  const [number, name] = [inst.args[1].aux.value, inst.args[2].aux.value];
  if (frozen || typeof number !== "number" || typeof name !== "string" || sites.length !== 1) return;
  const { op, aux, args } = inst.block!.insts[inst.block!.insts.indexOf(inst) - 1] ?? inst;
  if (op !== "SetProperty" || aux.key !== name || args[1].aux.value !== number || number !== (number | 0)) return;
  (sites[0].members ??= new Map()).set(name, number);
}

export function setElement(flow: Flow, [container, name, value]: readonly Prediction[]): void {
  noteMember(flow, container);
  const symbol = symbolKey(flow.inst.args[1]);
  if (symbol !== undefined) return setProperty(flow, container, symbol, value);
  storeElements(flow, container, value);
  for (const site of container.sites) {
    if (site.type !== Type.OtherObject || site.isOpaque) continue;
    site.grows ||= !flow.frozen && !site.instanceOf;
    // A literal that takes computed keys is being used as a table. An instance more likely has them already, but for a symbol.
    const isNewKey = site.instanceOf ? expects(name, Type.Symbol) : site.keys !== undefined;
    if (isNewKey && !flow.frozen) site.isIrregular = true;
    for (const key of site.keys ?? []) store(flow, site, key, value);
  }
}

/** Gives the target. */
export function copyProperties(flow: Flow, target: Prediction, source: Prediction): Prediction {
  storeElements(flow, target, elementsOf(flow, narrow(source, Type.Object)));
  for (const site of source.sites) {
    flow.read(site.newField);
    const held = [...site.fields].filter(([, cell]) => flow.read(cell) !== NOTHING);
    for (const [key, cell] of held) setProperty(flow, target, key, flow.read(cell));
  }
  return target;
}

/** The keys that the literal defines after `{ ...source`. Undefined if it may add any. */
function keysAfterSpread({ current, inst }: Flow): Key[] | undefined {
  const isPart = ({ info, aux, args }: Inst): boolean =>
    args[0] === inst && (info.family === "definition" || aux.intrinsic?.name === "$copyProperties");
  const keys = current
    .allInsts()
    .filter(isPart)
    .map(({ aux }) => aux.key);
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

/** A copy that only replaces values keeps the shape of its source, and so is of the same site. */
export function cloneObject(flow: Flow, source: Prediction): Prediction {
  const { inst } = flow;
  const [replaced] = remember(flow.summary(flow.current).spreads, inst, () => [keysAfterSpread(flow)] as const);
  const keepsShape = ({ keys, instanceOf }: Site): boolean =>
    keys !== undefined && !instanceOf && replaced !== undefined && replaced.every((key) => keys.includes(key));
  const kept = joinAll(source.sites.filter(keepsShape).map((site) => site.prediction));
  const sites = source.sites.filter((site) => !keepsShape(site));
  if (sites.length === 0 && !source.unknown && !(source.type & ~Type.Object)) return kept;
  const copy = flow.site(inst, Type.OtherObject, (site) => (site.grows = true));
  return join(kept, copyProperties(flow, copy.prediction, { ...source, sites }));
}

/** Literals with the same keys are one site, so that they get one shape. */
export function literalSite(flow: Flow, inst: Inst): Site {
  const { keys, capacity } = inst.aux.shape!;
  if (keys.length === capacity) return sharedLiteralSite(flow, keys);
  return flow.site(inst, Type.OtherObject, (site) => Object.assign(site, { keys, isIrregular: true }));
}

export function sharedLiteralSite(flow: Flow, keys: readonly Key[]): Site {
  return flow.site(JSON.stringify(keys), Type.OtherObject, (site) => (site.keys = keys));
}

export function defineProperty(flow: Flow, inst: Inst, receiver: Prediction, value: Prediction): void {
  const { key } = inst.aux;
  const given = inst.args.at(-1)!;
  if (key === undefined) return;
  for (const site of receiver.sites) site.field(key).hint ??= given.hint;
  // A declared field is undefined only until the constructor assigns it. See `findInstanceKeys`.
  if (given.type !== Type.Undefined || !receiver.sites.every((site) => site.instanceOf))
    setProperty(flow, receiver, key, value, given);
}
