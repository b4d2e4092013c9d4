// WeakRef (ECMA-262, 26.1).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { prototypeFor, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { createTable } from "./table.ts";
import { requireWeakKey } from "./weak-table.ts";

enum Slot {
  Cell,
  Count,
}

/** The set of targets that the current job has seen, and that must not vanish under it. */
let keptObjects: object | undefined = undefined;

function keepDuringJob(target: unknown): void {
  keptObjects ??= createTable(Kind.Set, null);
  $setAdd(keptObjects, target);
}

export function clearKeptObjects(): void {
  keptObjects = undefined;
}

/** WeakRefDeref. */
function weakRefTarget(reference: unknown): unknown {
  const target = $item($slot<Values>(reference, Slot.Cell), 0);
  if (target !== undefined) keepDuringJob(target);
  return target;
}

export const WeakRefConstructor: object = $builtinFunction({
  name: "WeakRef",
  length: 1,
  prototype: () => WeakRefPrototype,
  call(): never {
    throwRequiresNew("WeakRef");
  },
  construct(this: unknown, target: unknown): object {
    requireWeakKey(target, "WeakRef: invalid target");
    const reference = $createWithSlots(Kind.WeakRef, prototypeFor(this, WeakRefPrototype), Slot.Count);
    keepDuringJob(target);
    $setSlot(reference, Slot.Cell, $newWeakCell(target));
    return reference;
  },
});

export const WeakRefPrototype: object = $builtinObject({
  properties: {
    constructor: WeakRefConstructor,
    deref(this: unknown): unknown {
      requireKind(this, Kind.WeakRef, "WeakRef.prototype.deref");
      return weakRefTarget(this);
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "WeakRef"),
  },
});
