// What a value is expected to be. A prediction may be wrong; only a guard makes it a fact.
import type { Kind } from "../../layout/kinds.ts";
import type { Func, Inst } from "../ir/ir.ts";
import {
  type Constant,
  type FieldRep,
  type Hint,
  isSubtype,
  type Key,
  type Rep,
  type ShapeSpec,
  type StaticCell,
  Type,
} from "../ir/types.ts";
import type { Growth } from "./observations.ts";
import type { Summary } from "./summary.ts";

/** Past this many, a value's sites say too little to be worth following. */
const MAX_SITES = 12;

export interface Prediction {
  readonly type: Type;
  /** Some of it comes from where the analysis cannot see. */
  readonly unknown: boolean;
  /** Where its objects are made. */
  readonly sites: readonly Site[];
}

export const NOTHING: Prediction = { type: Type.None, unknown: false, sites: [] };
export const UNKNOWN: Prediction = { ...NOTHING, unknown: true };

const byType = new Map<Type, Prediction>([[Type.None, NOTHING]]);

export function ofType(type: Type): Prediction {
  let prediction = byType.get(type);
  if (!prediction) byType.set(type, (prediction = { type, unknown: (type & Type.Object) !== 0, sites: [] }));
  return prediction;
}

function hasSite({ sites }: Prediction, site: Site): boolean {
  if (sites.includes(site)) return true;
  return site.opaque !== undefined && sites.includes(site.opaque) && (site.isLost = true);
}

export function covers(a: Prediction, b: Prediction): boolean {
  if (!isSubtype(b.type, a.type) || (b.unknown && !a.unknown)) return false;
  for (const site of b.sites) if (!hasSite(a, site)) return false;
  return true;
}

/** The sites of the commonest type give way to the opaque site for that type, until the rest are few enough. */
function limited(all: readonly Site[]): readonly Site[] {
  const sites = all.filter((site) => !(all.includes(site.opaque!) && (site.isLost = true)));
  if (sites.length <= MAX_SITES) return sites;
  const countOf = ({ type }: Site): number => sites.filter((site) => site.type === type).length;
  const commonest = sites.reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
  return limited([...sites, commonest.opaque!]);
}

/** Returns `a` itself if `b` adds nothing. */
export function join(a: Prediction, b: Prediction): Prediction {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return b;
  if (covers(a, b)) return a;
  if (covers(b, a)) return b;
  const added = b.sites.filter((site) => !hasSite(a, site));
  const sites = added.length === 0 ? a.sites : limited(a.sites.concat(added));
  return { type: a.type | b.type, unknown: a.unknown || b.unknown, sites };
}

export function joinAll(predictions: Iterable<Prediction>): Prediction {
  let all = NOTHING;
  for (const prediction of predictions) all = join(all, prediction);
  return all;
}

export function narrow(prediction: Prediction, type: Type): Prediction {
  const unknown = prediction.unknown && (type & Type.Object) !== 0;
  const guessed = prediction.unknown && !unknown ? type : Type.None;
  return {
    type: (prediction.type & type) | guessed,
    unknown,
    sites: prediction.sites.filter((site) => site.type & type),
  };
}

/** Whether everything that is expected, but for `ignored`, is of `type`. */
export function expects(prediction: Prediction, type: Type, ignored = Type.Nullish): boolean {
  const seen = prediction.type & ~ignored;
  return !prediction.unknown && seen !== Type.None && isSubtype(seen, type);
}

/** More shapes are to be expected than a pair of inline caches can hold. */
export function hasVariedShapes({ unknown, sites }: Prediction): boolean {
  return unknown || sites.length > 2 || sites.some((site) => site.isOpaque || site.grows);
}

export function fieldRepFor(prediction: Prediction): FieldRep {
  return expects(prediction, Type.Int, Type.None)
    ? "int"
    : expects(prediction, Type.Number, Type.None)
      ? "double"
      : "value";
}

export function repFor(prediction: Prediction): Rep {
  return expects(prediction, Type.Boolean, Type.None) ? "bool" : fieldRepFor(prediction);
}

/** A place that values flow into: a variable, a parameter, a field, the elements of an array. */
export class Cell {
  value = NOTHING;
  hint: Hint | undefined = undefined;
  /** The instructions to evaluate again when it next changes. */
  readers: Step[] | undefined = undefined;
  /** The cells that take whatever this one does. */
  sinks: Cell[] | undefined = undefined;
  /** Code that is seen to run has written it. */
  isLive = false;
}

/** An instruction, as the cell that holds its result. */
export class Step extends Cell {
  isQueued = false;

  constructor(
    readonly summary: Summary,
    readonly inst: Inst,
  ) {
    super();
  }
}

/** The constants that one field of a site is given. As a cell it has no value, but only readers. */
export class Tag extends Cell {
  /** Undefined once the field may hold anything. */
  constants: Set<Constant> | undefined = new Set();
}

/** All the objects that are made in one place, or by one constructor, or with one list of keys. */
export class Site {
  readonly prediction: Prediction;
  readonly fields = new Map<Key, Cell>();
  readonly getters = new Map<Key, Cell>();
  readonly setters = new Map<Key, Cell>();
  readonly tags = new Map<Key, Tag>();
  readonly proto = new Cell();
  /** Elements, the values of a collection, or what is stored under computed keys. */
  readonly elements = new Cell();
  /** What all the fields hold. Joining them may lose sites, so there is none until something asks. */
  anyField: Cell | undefined = undefined;
  /** It has no value. Its readers run again when a field gets its first. */
  readonly newField = new Cell();
  /** Of a constructor's prototype: the instances that inherit from it. */
  heirs: Cell | undefined = undefined;

  /** The function that these are closures of. */
  func: Func | undefined = undefined;
  /** The library's object or function that this is, and the name by which the compiler knows it. */
  builtin: { readonly cell: StaticCell; readonly label: string } | undefined = undefined;
  /** The record of the module whose `require` this is. */
  requiresFor: Site | undefined = undefined;
  /** The constructor that these are instances of. */
  instanceOf: Func | undefined = undefined;
  /** The keys that they are born with. */
  keys: readonly Key[] | undefined = undefined;
  /** They gain or lose properties in ways that a fixed shape cannot follow. */
  isIrregular = false;
  /** Not even the keys that their constructor gives them can be told. */
  isBornIrregular = false;
  shape: ShapeSpec | undefined = undefined;
  /** What a recorded run saw become of them. */
  growth: Growth | undefined = undefined;

  /** Of a typed array; or of an array, once it is chosen, and if the program decides it. */
  kind: Kind | undefined = undefined;
  /** How an array comes by its elements. "foreign" is an array that only an annotation tells of. */
  origin: "filled" | "empty" | "pushed" | "holes" | "foreign" = "filled";

  startsEmpty = false;
  /** Of a short array: the elements that it is born with, and those that are stored later. */
  tuple: { readonly positions: readonly Cell[]; readonly stored: Cell } | undefined = undefined;
  /** Of a rest parameter: what calls pass for its first elements. */
  gathered: readonly Cell[] | undefined = undefined;
  mapKeys: Cell | undefined = undefined;
  /** Of a promise: what it is fulfilled with. */
  outcome: Cell | undefined = undefined;
  /** They give their `elements` to whatever iterates them. */
  isIterator = false;
  /** They have become part of a value with too many sites, so not all that is done to them is seen. */
  isLost = false;
  /** It stands for objects of which only the type is known. */
  isOpaque = false;
  /** The site that stands in for it among too many others. */
  opaque: Site | undefined = undefined;
  /** They are given getters under keys that are computed. */
  hasUnknownGetters = false;
  /** Of an enum, as tsc writes it: the number under each name. */
  members: Map<Key, number> | undefined = undefined;
  /** They may gain keys after they are born. */
  grows = false;
  /** The keys that a constructor gives only to some of them, and all that it gives after the first such key. */
  lateKeys: readonly Key[] = [];
  /** The keys that are stored where they meet objects of other sites, and that are taken to be meant for those. */
  disowned: ReadonlySet<Key> | undefined = undefined;

  constructor(readonly type: Type) {
    this.prediction = { type, unknown: false, sites: [this] };
  }

  field(key: Key): Cell {
    let cell = this.fields.get(key);
    if (cell) return cell;
    this.fields.set(key, (cell = new Cell()));
    cell.sinks = this.anyField && [this.anyField];
    return cell;
  }
}

export function cellIn<K>(table: Map<K, Cell>, key: K): Cell {
  let cell = table.get(key);
  if (cell === undefined) table.set(key, (cell = new Cell()));
  return cell;
}
