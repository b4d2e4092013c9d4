// Structural comparison, for assert and util.isDeepStrictEqual.
import { Kind } from "../../../layout/kinds.ts";
import { isEnumerable } from "../../es/object/descriptor.ts";
import { bytesOf } from "../buffer/bytes.ts";

/** With "partial", the right side needs only to be contained in the left. "shapes" is strict but for prototypes. */
export type Mode = "loose" | "strict" | "shapes" | "partial";

type Entry = [key: unknown, value: unknown];

const ERROR_FIELDS = ["message", "name", "cause", "errors"];

function isComposite(value: unknown): value is Indexable {
  return typeof value === "object" && value !== null;
}

function tagOf(value: object): string {
  return Object.prototype.toString.call(value);
}

/** Node looks inside two classes whose state is in no property. Both objects have the same tag. */
function haveSameHiddenState(left: Indexable, right: Indexable): boolean {
  const tag = tagOf(left);
  if (tag === "[object URL]") return left.href === right.href;
  return tag !== "[object KeyObject]" || (left as { equals(other: unknown): boolean }).equals(right);
}

class Comparison {
  /** The objects on the left that are being compared, with their partners. A pair that recurs is taken as equal. */
  private readonly open = new Map<object, object[]>();

  constructor(private readonly mode: Mode) {}

  equal(left: unknown, right: unknown): boolean {
    if (Object.is(left, right)) return true;
    if (isComposite(left) && isComposite(right)) return this.equalObjects(left, right);
    // oxlint-disable-next-line eqeqeq -- this is what loose means
    return this.mode === "loose" && !isComposite(left) && !isComposite(right) && left == right;
  }

  private equalObjects(left: Indexable, right: Indexable): boolean {
    if (this.mode === "strict" && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    if (tagOf(left) !== tagOf(right) || Array.isArray(left) !== Array.isArray(right)) return false;
    const partners = this.open.get(left) ?? [];
    if (partners.includes(right)) return true;
    partners.push(right);
    this.open.set(left, partners);
    const isEqual = this.equalContents(left, right) && this.equalProperties(left, right);
    partners.pop();
    if (partners.length === 0) this.open.delete(left);
    return isEqual;
  }

  /** What the objects hold besides their named properties. */
  private equalContents(left: Indexable, right: Indexable): boolean {
    if (Array.isArray(left)) return this.equalLists(left, right as unknown as unknown[]);
    if (left instanceof Error && right instanceof Error) return this.equalErrors(left, right);
    const kind = $kindOf(left);
    if (kind <= Kind.Scripted && $kindOf(right) <= Kind.Scripted) return haveSameHiddenState(left, right);
    if (kind !== $kindOf(right)) return false;
    if (kind >= Kind.Int8Array && kind <= Kind.SharedArrayBuffer) return this.equalBinary(left, right, kind);
    if (kind === Kind.Date || (kind >= Kind.StringObject && kind <= Kind.BigIntObject))
      return Object.is($slot(left, 0), $slot(right, 0));
    if (kind === Kind.RegExp) return ["source", "flags", "lastIndex"].every((key) => left[key] === right[key]);
    if (kind === Kind.Map || kind === Kind.Set) return this.equalCollections(left as never, right as never);
    return kind !== Kind.WeakMap && kind !== Kind.WeakSet && kind !== Kind.Promise;
  }

  private equalErrors(left: Indexable, right: Indexable): boolean {
    const isWanted = (key: string): boolean =>
      this.mode !== "partial" || (key === "cause" ? key in right : right[key] !== undefined && right[key] !== "");
    return ERROR_FIELDS.every(
      (key) => !isWanted(key) || (key in left === key in right && this.equal(left[key], right[key])),
    );
  }

  private equalBinary(left: object, right: object, kind: Kind): boolean {
    const comparesNumbers = this.mode === "loose" && kind >= Kind.Float16Array && kind <= Kind.Float64Array;
    if (this.mode !== "partial" && !comparesNumbers) return $compareBytes(bytesOf(left)!, bytesOf(right)!) === 0;
    const itemsOf = (value: object): unknown[] => Array.from(kind >= Kind.DataView ? bytesOf(value)! : (value as []));
    return this.equalLists(itemsOf(left), itemsOf(right));
  }

  private equalLists(left: unknown[], right: unknown[]): boolean {
    if (this.mode === "partial") {
      let at = 0;
      return right.every((wanted) => {
        while (at < left.length) if (this.equal(left[at++], wanted)) return true;
        return false;
      });
    }
    if (left.length !== right.length) return false;
    for (let i = 0; i < left.length; i++) {
      if (!this.equal(left[i], right[i])) return false;
      if (left[i] === undefined && this.mode !== "loose" && i in left !== i in right) return false;
    }
    return true;
  }

  private equalCollections(left: Map<unknown, unknown>, right: Map<unknown, unknown>): boolean {
    if (this.mode === "partial" ? left.size < right.size : left.size !== right.size) return false;
    const isSet = $kindOf(left) === Kind.Set;
    const matched = new Set<unknown>();
    const wanted: Entry[] = [];
    for (const [key, value] of right.entries()) {
      if (left.has(key) && (isSet || this.equal(left.get(key), value))) matched.add(key);
      else if (isComposite(key) || this.mode === "loose") wanted.push([key, value]);
      else return false;
    }
    const spare = wanted.length === 0 ? [] : [...left.entries()].filter(([key]) => !matched.has(key));
    return wanted.every(([key, value]) => {
      const index = spare.findIndex((entry) => this.equal(entry[0], key) && (isSet || this.equal(entry[1], value)));
      return index >= 0 && spare.splice(index, 1);
    });
  }

  private keysOf(value: Indexable): PropertyKey[] {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    if (isList && !$hasNamedProperties(value)) return [];
    const names = Object.keys(value).filter((key) => !isList || `${+key >>> 0}` !== key);
    if (this.mode === "loose") return names;
    return [...names, ...Object.getOwnPropertySymbols(value).filter((key) => isEnumerable(value, key))];
  }

  private equalProperties(left: Indexable, right: Indexable): boolean {
    const keys = this.keysOf(right);
    if (this.mode !== "partial" && keys.length !== this.keysOf(left).length) return false;
    return keys.every((key) => isEnumerable(left, key) && this.equal(left[key], right[key]));
  }
}

export function isDeepEqual(left: unknown, right: unknown, mode: Mode): boolean {
  return new Comparison(mode).equal(left, right);
}
