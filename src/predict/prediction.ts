// What a value is expected to be. A prediction may be wrong; only a guard makes it a fact.
import type { Kind } from "../../layout/kinds.ts";
import type { Func } from "../ir/ir.ts";
import {
  type FieldRep,
  type Hint,
  isSubtype,
  type Key,
  type Rep,
  type ShapeSpec,
  type StaticCell,
  Type,
} from "../ir/types.ts";

/** Past this many, a value's sites say too little to be worth following. */
const MAX_SITES = 12;

export interface Prediction {
  readonly type: Type;
  /** Some of it comes from where the analysis cannot see. */
  readonly unknown: boolean;
  /** Where its objects are made. Undefined if there are too many such places. */
  readonly sites: readonly Site[] | undefined;
}

export const NOTHING: Prediction = { type: Type.None, unknown: false, sites: [] };
export const UNKNOWN: Prediction = { ...NOTHING, unknown: true };

const byType = new Map<Type, Prediction>();

export function ofType(type: Type): Prediction {
  if (!byType.has(type)) byType.set(type, { type, unknown: (type & Type.Object) !== 0, sites: [] });
  return byType.get(type)!;
}

export function sitesOf(prediction: Prediction): readonly Site[] {
  return prediction.sites ?? [];
}

function covers(a: Prediction, b: Prediction): boolean {
  if (!isSubtype(b.type, a.type) || (b.unknown && !a.unknown)) return false;
  return a.sites === undefined || (b.sites?.every((site) => a.sites!.includes(site)) ?? false);
}

/** Returns `a` itself if `b` adds nothing. */
export function join(a: Prediction, b: Prediction): Prediction {
  if (a === b || covers(a, b)) return a;
  if (covers(b, a)) return b;
  const all = a.sites && b.sites && [...new Set([...a.sites, ...b.sites])];
  const sites = all && all.length <= MAX_SITES ? all : undefined;
  return { type: a.type | b.type, unknown: a.unknown || b.unknown || !sites, sites };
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
    sites: prediction.sites?.filter((site) => site.type & type),
  };
}

/** Whether everything that is expected, but for `ignored`, is of `type`. */
export function expects(prediction: Prediction, type: Type, ignored = Type.Nullish): boolean {
  const seen = prediction.type & ~ignored;
  return !prediction.unknown && seen !== Type.None && isSubtype(seen, type);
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
  readonly readers = new Set<Func>();
}

/** All the objects that are made in one place, or by one constructor, or with one list of keys. */
export class Site {
  readonly prediction: Prediction;
  readonly fields = new Map<Key, Cell>();
  readonly getters = new Map<Key, Cell>();
  readonly proto = new Cell();
  /** Elements, the values of a collection, or what is stored under computed keys. */
  readonly elements = new Cell();

  /** The function that these are closures of. */
  func: Func | undefined = undefined;
  /** The library's object or function that this is, and the name by which the compiler knows it. */
  builtin: { readonly cell: StaticCell; readonly label: string } | undefined = undefined;
  /** The constructor that these are instances of. */
  instanceOf: Func | undefined = undefined;
  /** The keys that they are born with. */
  keys: readonly Key[] | undefined = undefined;
  /** They gain or lose properties in ways that a fixed shape cannot follow. */
  isIrregular = false;
  shape: ShapeSpec | undefined = undefined;

  /** Of a typed array; or of an array, once it is chosen, and if the program decides it. */
  kind: Kind | undefined = undefined;
  /** How an array comes by its elements. "foreign" is an array that only an annotation tells of. */
  origin: "filled" | "empty" | "pushed" | "holes" | "foreign" = "filled";

  startsEmpty = false;

  constructor(readonly type: Type) {
    this.prediction = { type, unknown: false, sites: [this] };
  }

  field(key: Key): Cell {
    return cellIn(this.fields, key);
  }
}

export function remember<K, V>(table: Map<K, V>, key: K, create: () => V): V {
  let value = table.get(key);
  if (value === undefined) table.set(key, (value = create()));
  return value;
}

export function cellIn<K>(table: Map<K, Cell>, key: K): Cell {
  return remember(table, key, () => new Cell());
}
