// JSON.parse with a reviver, which is also told the source text of each primitive that is still as parsed.
import { Attr } from "../../../layout/kinds.ts";
import { isArray, isObject, lengthOfArrayLike } from "../operations.ts";

/** A value as it was parsed. `source` is a primitive's text, or has a container's records under its keys. */
interface ParseRecord {
  readonly value: unknown;
  readonly source: string | Indexable;
}

/** `source` has the structure of `value`, with text for primitives. Its members are replaced by their records. */
function record(value: unknown, source: string | Indexable): ParseRecord {
  if (typeof source !== "string") {
    const keys = isArray(source) ? undefined : $ownKeys(source);
    const count = keys === undefined ? (source.length as int) : keys.length;
    for (let i: int = 0; i < count; i++) {
      const key = keys === undefined ? i : keys[i];
      source[key] = record((value as Indexable)[key], source[key] as string | Indexable);
    }
  }
  return { value, source };
}

function reviveMember(holder: Indexable, key: string | int, reviver: Callable, records: Indexable | undefined): void {
  const parsed = records !== undefined && $getOwn(records, key) >= 0 ? ($foundValue() as ParseRecord) : undefined;
  const revived = revive(holder, key, reviver, parsed);
  if (revived === undefined) $deleteOwn(holder, key);
  else $defineOwn(holder, key, revived, undefined, undefined, Attr.HasData | Attr.Default);
}

/** InternalizeJSONProperty. */
function revive(holder: Indexable, key: string | int, reviver: Callable, parsed: ParseRecord | undefined): unknown {
  const value = holder[key];
  const source = parsed !== undefined && $sameValue(parsed.value, value) ? parsed.source : undefined;
  if (isObject(value)) {
    const keys = isArray(value) ? undefined : $enumerableOwnKeys(value);
    const count = keys === undefined ? lengthOfArrayLike(value) : keys.length;
    for (let i: int = 0; i < count; i++) {
      reviveMember(value, keys === undefined ? i : keys[i], reviver, source as Indexable | undefined);
    }
  }
  return $call3(reviver, holder, `${key}`, value, typeof source === "string" ? { source } : {});
}

export function parseAndRevive(text: string, reviver: Callable): unknown {
  const value = $parseJson(text, false);
  return revive({ "": value }, "", reviver, record(value, $parseJson(text, true) as string | Indexable));
}
