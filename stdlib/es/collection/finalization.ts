// FinalizationRegistry (ECMA-262, 26.2), and what the event loop does for weak references between jobs.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { prototypeFor, requireKind, throwRequiresNew } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { createTable, everyEntry, sizeOf, Width } from "./table.ts";
import { clearKeptObjects } from "./weak-ref.ts";
import { canBeHeldWeakly, createWeakTable, requireWeakKey, weakGet } from "./weak-table.ts";

enum Slot {
  Callback,
  /** A set of registrations. */
  Registrations,
  /** A weak table from each token to the set of registrations that it would cancel. */
  Tokens,
  Count,
}

interface Registration {
  /** A weak cell. */
  target: Values;
  heldValue: unknown;
  sameToken: object | undefined;
}

/** The set of a `{ cell }` for each registry. The cell is weak: an unreachable registry calls nothing. */
const registries = createTable(Kind.Set, null);
/**
 * Those that were made as the program started are kept for good. Under Node a module's variables last as long as the
 * module, while here one dies after its last use, which would silence a registry at the top level.
 */
const firstRegistries = createTable(Kind.Set, null);
let isStarting = true;
/** Stays set when a callback throws, so that the rest run later. */
let cleanupIsDue = false;

function cleanUp(registry: unknown): void {
  const registrations = $slot(registry, Slot.Registrations);
  everyEntry(registrations, Width.Set, (registration) => {
    const { target, heldValue, sameToken } = registration as Registration;
    if ($item(target, 0) !== undefined) return true;
    $tableDelete(registrations, registration);
    if (sameToken !== undefined) $tableDelete(sameToken, registration);
    $call1($slot(registry, Slot.Callback), undefined, heldValue);
    return true;
  });
}

/** Call this between jobs. True if it may have run callbacks, which may also throw. */
export function runWeakCleanups(): boolean {
  isStarting = false;
  clearKeptObjects();
  if ($weakCellsWereCleared()) cleanupIsDue = true;
  if (!cleanupIsDue) return false;
  everyEntry(registries, Width.Set, (listing) => {
    const registry = $item((listing as { cell: Values }).cell, 0);
    if (registry === undefined) $tableDelete(registries, listing);
    else cleanUp(registry);
    return true;
  });
  cleanupIsDue = false;
  return true;
}

function registrationsFor(registry: unknown, token: unknown): object {
  const tokens = $slot(registry, Slot.Tokens);
  const registrations = (weakGet(tokens, token) as object | undefined) ?? createTable(Kind.Set, null);
  $weakPut(tokens, token, registrations);
  return registrations;
}

function requireToken(token: unknown): void {
  if (!canBeHeldWeakly(token)) throw typeError(`Invalid unregisterToken ('${describe(token)}')`);
}

export const FinalizationRegistryConstructor: object = $builtinFunction({
  name: "FinalizationRegistry",
  length: 1,
  prototype: () => FinalizationRegistryPrototype,
  call(): never {
    throwRequiresNew("FinalizationRegistry");
  },
  construct(this: unknown, callback: unknown): object {
    if (typeof callback !== "function") throw typeError("FinalizationRegistry: cleanup must be callable");
    const proto = prototypeFor(this, FinalizationRegistryPrototype);
    const registry = $createWithSlots(Kind.FinalizationRegistry, proto, Slot.Count);
    $setSlot(registry, Slot.Callback, callback);
    $setSlot(registry, Slot.Registrations, createTable(Kind.Set, null));
    $setSlot(registry, Slot.Tokens, createWeakTable(Kind.WeakMap, null));
    $setAdd(registries, { cell: $newWeakCell(registry) });
    if (isStarting) $setAdd(firstRegistries, registry);
    return registry;
  },
});

export const FinalizationRegistryPrototype: object = $builtinObject({
  properties: {
    constructor: FinalizationRegistryConstructor,
    register(this: unknown, target: unknown, heldValue: unknown, token?: unknown): void {
      requireKind(this, Kind.FinalizationRegistry, "FinalizationRegistry.prototype.register");
      requireWeakKey(target, "FinalizationRegistry.prototype.register: invalid target");
      if (target === heldValue)
        throw typeError("FinalizationRegistry.prototype.register: target and holdings must not be same");
      if (token !== undefined) requireToken(token);
      const sameToken = token === undefined ? undefined : registrationsFor(this, token);
      const registration: Registration = { target: $newWeakCell(target), heldValue, sameToken };
      $setAdd($slot(this, Slot.Registrations), registration);
      if (sameToken !== undefined) $setAdd(sameToken, registration);
    },
    unregister(this: unknown, token: unknown): boolean {
      requireKind(this, Kind.FinalizationRegistry, "FinalizationRegistry.prototype.unregister");
      requireToken(token);
      const tokens = $slot(this, Slot.Tokens);
      const cancelled = weakGet(tokens, token);
      if (cancelled === undefined) return false;
      $weakDelete(tokens, token);
      everyEntry(cancelled, Width.Set, (registration) => $tableDelete($slot(this, Slot.Registrations), registration));
      return sizeOf(cancelled) > 0;
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "FinalizationRegistry"),
  },
});
