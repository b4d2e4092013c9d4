// What arrays, collections and iterators hold.
//
// A short array literal may be a tuple, so it keeps what it was born with by position, apart from what is
// stored in it later.
import { Kind } from "../../layout/kinds.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import { type Key, Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import { lookUp } from "./lookup.ts";
import {
  Cell,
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

const MAX_TUPLE_LENGTH = 8;
const MAX_GATHERED = 4;
export const ITERATOR = "\0iterator";

/** Some of its objects are of no site that the flow follows. */
export function isUnseen(prediction: Prediction): boolean {
  return prediction.unknown || prediction.sites.some((site) => site.isOpaque);
}

export function isPlainArray(prediction: Prediction): boolean {
  return expects(prediction, Type.Array) && prediction.sites.every((site) => !site.instanceOf && !site.grows);
}

function collect(container: Prediction, from: (site: Site) => Prediction): Prediction {
  let all = join(container.unknown ? UNKNOWN : NOTHING, ofType(container.type & Type.String));
  for (const site of container.sites) all = join(all, from(site));
  return all;
}

export function elementsOf(flow: Flow, container: Prediction): Prediction {
  return collect(container, (site) => flow.read(site.elements));
}

function elementOf(flow: Flow, { tuple, elements }: Site, position: number | undefined): Prediction {
  const born = position === undefined ? undefined : tuple?.positions[position];
  return born ? join(flow.read(born), flow.read(tuple!.stored)) : flow.read(elements);
}

export function elementAt(flow: Flow, container: Prediction, position: number | undefined): Prediction {
  return collect(container, (site) => elementOf(flow, site, position));
}

export function storeElements(flow: Flow, container: Prediction, value: Prediction): void {
  for (const { type, tuple, elements, isOpaque } of container.sites)
    if (type !== Type.TypedArray && !isOpaque) flow.write(tuple?.stored ?? elements, value);
  if (isUnseen(container)) flow.escape([value]);
}

/** Gives a new array's site its first elements. */
export function fillArray(flow: Flow, site: Site, items: readonly Prediction[]): Prediction {
  const part = (): Cell => Object.assign(new Cell(), { sinks: [site.elements] });
  if (items.length > 1 && items.length <= MAX_TUPLE_LENGTH)
    site.tuple ??= { positions: items.map(part), stored: part() };
  items.forEach((item, index) => flow.write(site.tuple?.positions[index] ?? site.elements, item));
  return site.prediction;
}

/** Puts one call's arguments in the site of a rest parameter. `more` is what a list adds after them. */
export function gather(flow: Flow, site: Site, args: readonly Prediction[], more: Prediction | undefined): void {
  flow.write(site.elements, joinAll([...args, more ?? NOTHING]));
  site.gathered ??= Array.from({ length: MAX_GATHERED }, () => new Cell());
  site.gathered.forEach((cell, index) => flow.write(cell, args[index] ?? more ?? ofType(Type.Undefined)));
}

/** The rest parameter that stands behind a list, where a function passes on `arguments` or `...rest`. */
function restBehind(list: Inst | undefined): Inst | undefined {
  // A phi's first input comes from outside its loop, so this ends.
  return list?.op === "Phi" ? restBehind(list.args[0]) : list?.op === "Rest" ? list : undefined;
}

/** The arguments that a list gives to a call, and what follows them. Those that are passed on keep their positions. */
export function passedOn(flow: Flow, list: Inst | undefined, other: Prediction): [Prediction[], more: Prediction] {
  const rest = restBehind(list);
  const site = rest && flow.arraySite(rest, "holes");
  return site?.gathered ? [site.gathered.map((cell) => flow.read(cell)), flow.read(site.elements)] : [[], other];
}

/** The arrays of two that the current instruction gives. */
export function newPair(flow: Flow, first: Prediction, second: Prediction): Prediction {
  const site = flow.arraySite(`pair ${flow.current.name} ${flow.inst.id}`, "foreign");
  return fillArray(flow, site, [first, second]);
}

export function newIterator(flow: Flow, owner: unknown, proto: string): Site {
  return Object.assign(flow.builtinInstance(owner, Type.OtherObject, proto), { isIterator: true });
}

export function keysOfMap(flow: Flow, maps: Prediction): Prediction {
  return collect(maps, (site) => flow.read((site.mapKeys ??= new Cell())));
}

export function storeEntry(flow: Flow, maps: Prediction, key: Prediction, value: Prediction): void {
  for (const site of maps.sites) flow.write((site.mapKeys ??= new Cell()), key);
  storeElements(flow, maps, value);
}

/** What iterating gives; or, with a position, what that step does. */
export function itemsOf(flow: Flow, iterable: Prediction, position?: number): Prediction {
  return collect(iterable, (site) => {
    if (site.kind === Kind.Map) return newPair(flow, keysOfMap(flow, site.prediction), flow.read(site.elements));
    const isFollowed = site.type !== Type.OtherObject || site.isIterator || site.kind === Kind.Set;
    return isFollowed ? elementOf(flow, site, position) : itemsOfIterable(flow, site);
  });
}

/** Calls the method, if it is one of the program's own. */
function invoke(flow: Flow, site: Site, key: Key): Prediction {
  const { sites, unknown } = lookUp(flow, site, key, site.prediction);
  const results = sites.map(({ func }) => (func ? flow.callFunc(func, site.prediction, []) : UNKNOWN));
  return joinAll(unknown ? [...results, UNKNOWN] : results);
}

/** What iterating goes through, if the program has written all of it. */
export interface Protocol {
  readonly iterators: Prediction;
  readonly next: Prediction;
  readonly results: Prediction;
}

export function protocolOf(flow: Flow, iterable: Prediction): Protocol | undefined {
  const areWritten = (objects: Prediction): boolean =>
    expects(objects, Type.OtherObject) && objects.sites.every((site) => site.keys !== undefined);
  if (!areWritten(iterable)) return undefined;
  const iterators = collect(iterable, (site) => invoke(flow, site, ITERATOR));
  if (!areWritten(iterators)) return undefined;
  const next = collect(iterators, (site) => lookUp(flow, site, "next", site.prediction));
  const results = collect(iterators, (site) => invoke(flow, site, "next"));
  return areWritten(results) ? { iterators, next, results } : undefined;
}

/** The last result of `next` has no value, and is never an item. */
function itemsOfIterable(flow: Flow, iterable: Site): Prediction {
  const valueOf = (result: Site): Prediction => {
    const value = lookUp(flow, result, "value", result.prediction);
    return value.type === Type.Undefined ? NOTHING : narrow(value, ~Type.Undefined);
  };
  return collect(invoke(flow, iterable, ITERATOR), (iterator) => {
    if (!iterator.isIterator) return collect(invoke(flow, iterator, "next"), valueOf);
    return flow.read(iterator.elements);
  });
}

function anyFieldOf(flow: Flow, site: Site): Prediction {
  if (site.anyField) return flow.read(site.anyField);
  if (flow.frozen) return UNKNOWN;
  site.anyField = new Cell();
  for (const field of site.fields.values()) flow.connect(field, site.anyField);
  return flow.read(site.anyField);
}

/** What the properties of these objects hold, whatever their keys. */
export function valuesOf(flow: Flow, objects: Prediction): Prediction {
  const tables = objects.sites.filter((site) => site.type === Type.OtherObject);
  return joinAll([elementsOf(flow, objects), ...tables.map((site) => anyFieldOf(flow, site))]);
}

/** A constant index, or the position of a step of a pattern, which stands still once the iterator has ended. */
export function constantPosition(index: Inst, open: readonly Inst[] = []): number | undefined {
  if (isConstant(index)) return index.type === Type.Int ? (index.aux.value as number) : undefined;
  if (open.length > 2 * MAX_TUPLE_LENGTH || open.includes(index)) return undefined;
  const step = index.op === "Phi" ? index.args.find(({ op }) => op === "Increment") : undefined;
  if (step) return constantPosition(step, [...open, index]);
  const before = index.op === "Increment" ? constantPosition(index.args[0], [...open, index]) : undefined;
  return before === undefined ? undefined : before + 1;
}
