// `error.stack`, as V8 has it: an own accessor over return addresses, which are formatted when it is first read.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { isObject } from "../operations.ts";
import { isProxy } from "../proxy/proxy.ts";
import { createCallSites } from "./call-site.ts";
import { typeError } from "./create.ts";
import { describe, peekProperty } from "./describe.ts";
import { ErrorConstructor, errorToString } from "./error.ts";

/** An error holds its own trace. Any other object has a hidden error for that, under `traceKey`. */
enum Slot {
  /** Undefined once `Stack` is known. */
  Trace,
  Stack,
  Count,
}

const STACK_FLAGS = Attr.HasAccessor | Attr.Configurable;

const traceKey = $newSymbol("trace", true);
let isPreparing = false;

/** The object that was given a stack: the receiver, or one of its prototypes. */
function findOwner(receiver: unknown): Indexable | undefined {
  for (let object = receiver; isObject(object) && !isProxy(object); object = $getPrototype(object)) {
    if ($kindOf(object) === Kind.Error || $hasOwn(object, traceKey)) return object;
  }
  return undefined;
}

function holderOf(owner: Indexable): object {
  return $kindOf(owner) === Kind.Error ? owner : (owner[traceKey] as object);
}

/** @name ErrorPrepareStackTrace */
export function prepareStackTrace(error: Indexable, sites: readonly unknown[]): string {
  let stack = errorToString(error);
  for (let i = 0; i < sites.length; i++) stack += `\n    at ${sites[i]}`;
  return stack;
}

function format(error: Indexable, trace: StackTrace): unknown {
  const sites = createCallSites(trace);
  const prepare = (ErrorConstructor as Indexable).prepareStackTrace;
  if (isPreparing || typeof prepare !== "function") return prepareStackTrace(error, sites);
  isPreparing = true;
  try {
    return $call2(prepare, ErrorConstructor, error, sites);
  } finally {
    isPreparing = false;
  }
}

function settle(holder: object, stack: unknown): void {
  $setSlot(holder, Slot.Trace, undefined);
  $setSlot(holder, Slot.Stack, stack);
}

/** @name "" */
function getStack(this: unknown): unknown {
  const owner = findOwner(this);
  if (owner === undefined) return undefined;
  const holder = holderOf(owner);
  const trace = $slot<StackTrace | undefined>(holder, Slot.Trace);
  if (trace !== undefined) settle(holder, format(owner, trace));
  return $slot(holder, Slot.Stack);
}

/** @name "" */
function setStack(this: unknown, stack: unknown): void {
  const owner = findOwner(this);
  if (owner !== undefined) settle(holderOf(owner), stack);
}

function capture(holder: object, skipped: unknown): void {
  const limit = peekProperty(ErrorConstructor, "stackTraceLimit");
  if (typeof limit !== "number") return settle(holder, undefined);
  $setSlot(holder, Slot.Trace, $captureTrace(limit, skipped));
}

/** The trace leaves out the innermost call of `skipped`, and all within it. */
export function createErrorWithStack(proto: object, skipped: unknown): object {
  const error = $createWithSlots(Kind.Error, proto, Slot.Count);
  $defineOwn(error, "stack", undefined, getStack, setStack, STACK_FLAGS);
  capture(error, skipped);
  return error;
}

export function captureStackTrace(target: unknown, skipped: unknown): void {
  if (!isObject(target) || isProxy(target)) throw typeError(`Invalid argument ${describe(target)}`);
  if (!$isExtensible(target)) throw typeError("Cannot define property stack, object is not extensible");
  if (!$defineOwn(target, "stack", undefined, getStack, setStack, STACK_FLAGS))
    throw typeError("Cannot redefine property: stack");
  if ($kindOf(target) === Kind.Error) return capture(target, skipped);
  const holder = $createWithSlots(Kind.Error, null, Slot.Count);
  $defineData(target, traceKey, holder, Attr.Hidden);
  capture(holder, skipped);
}
