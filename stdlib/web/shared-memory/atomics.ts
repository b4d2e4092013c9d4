// Atomics (ECMA-262, 25.4).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { toIndex, toIntegerOrInfinity } from "../../es/operations.ts";
import { holdsBigints, isTypedArray, outOfBoundsError, viewBuffer } from "../../es/typed-array/view.ts";
import { setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import { listenForBell } from "./bell.ts";

const INVALID_INDEX = "Invalid atomic access index";
const LONGEST_DELAY = 2 ** 31 - 1;

/** In the order that runtime/threads/buffers.c has. */
enum Operation {
  Load,
  Add,
  Subtract,
  And,
  Or,
  Xor,
  Exchange,
  CompareExchange,
}

type Outcome = "ok" | "not-equal" | "timed-out";

function wrongView(view: unknown, wanted: string): TypeError {
  const shown = Object(view) === view ? Object.prototype.toString.call(view) : String(view);
  return new TypeError(`${shown} is not ${wanted} typed array.`);
}

function lengthInBounds(view: object, method: string): int {
  const length = $viewLength(view);
  if (length === 0 && $isOutOfBounds(view)) throw outOfBoundsError(`Atomics.${method}`);
  return length;
}

function checkIndex(index: int, length: int): int {
  if (index >= length) throw new RangeError(INVALID_INDEX);
  return index;
}

function integerIndex(view: object, index: unknown, method: string): int {
  const kind = $kindOf(view);
  const length = isTypedArray(view) ? lengthInBounds(view, method) : 0;
  const holdsIntegers = kind >= Kind.Int8Array && kind <= Kind.Uint32Array && kind !== Kind.Uint8ClampedArray;
  if (!holdsIntegers && !holdsBigints(kind)) throw wrongView(view, "an integer");
  return checkIndex(toIndex(index, INVALID_INDEX), length);
}

function waitableIndex(view: object, index: unknown, method: string): int {
  const kind = $kindOf(view);
  const length = isTypedArray(view) ? lengthInBounds(view, method) : 0;
  if (kind !== Kind.Int32Array && kind !== Kind.BigInt64Array) throw wrongView(view, "an int32 or BigInt64");
  if (method !== "notify" && !isShared(view)) throw wrongView(view, "a shared");
  return checkIndex(toIndex(index, INVALID_INDEX), length);
}

function isShared(view: object): boolean {
  return $kindOf(viewBuffer(view)) === Kind.SharedArrayBuffer;
}

function toOperand(view: object, value: unknown): unknown {
  return holdsBigints($kindOf(view)) ? $toBigint(value) : toIntegerOrInfinity(value);
}

/** Converting an argument can have shrunk the buffer, so the index is checked again. */
function operate(
  view: object,
  at: int,
  method: string,
  operation: Operation,
  operand?: unknown,
  expected?: unknown,
): unknown {
  return $operateAtomically(view, checkIndex(at, lengthInBounds(view, method)), operation, operand, expected);
}

function modify(view: object, index: unknown, value: unknown, method: string, operation: Operation): unknown {
  const at = integerIndex(view, index, method);
  return operate(view, at, method, operation, toOperand(view, value));
}

/** The waiter is 0 if the element is not as expected. */
function addWaiter(method: string, view: object, index: unknown, value: unknown, timeout: unknown): [int, number] {
  const at = waitableIndex(view, index, method);
  const expected = toOperand(view, value);
  const given = +(timeout as number);
  const milliseconds = Number.isNaN(given) ? Infinity : Math.max(0, given);
  return [$addWaiter(view, at, expected, method === "wait"), milliseconds];
}

interface PendingWait {
  /** Keeps the memory from being given to another buffer. */
  readonly view: object;
  readonly resolve: (outcome: Outcome) => void;
  timer?: Timeout;
}

const pendingWaits = new Map<int, PendingWait>();

function settle(waiter: int): void {
  const { resolve, timer } = pendingWaits.get(waiter)!;
  pendingWaits.delete(waiter);
  timer?.close();
  resolve($removeWaiter(waiter) ? "ok" : "timed-out");
}

function settleWoken(): void {
  for (let waiter; (waiter = $firstWokenWaiter()) !== 0;) settle(waiter);
}

/** As under Node, waiting does not keep the program alive. A timer may be early by a part of a millisecond. */
function settleAt(waiter: int, deadline: number): void {
  const left = (deadline - $elapsedNanoseconds()) / 1e6;
  const check = (): void => ($elapsedNanoseconds() < deadline ? settleAt(waiter, deadline) : settle(waiter));
  pendingWaits.get(waiter)!.timer = setTimeout(check, Math.min(Math.max(1, Math.ceil(left)), LONGEST_DELAY)).unref();
}

const methods = {
  load(view: object, index: unknown): unknown {
    return operate(view, integerIndex(view, index, "load"), "load", Operation.Load);
  },
  store(view: object, index: unknown, value: unknown): unknown {
    const at = integerIndex(view, index, "store");
    const operand = toOperand(view, value);
    operate(view, at, "store", Operation.Exchange, operand);
    return operand;
  },
  add: (view: object, index: unknown, value: unknown) => modify(view, index, value, "add", Operation.Add),
  sub: (view: object, index: unknown, value: unknown) => modify(view, index, value, "sub", Operation.Subtract),
  and: (view: object, index: unknown, value: unknown) => modify(view, index, value, "and", Operation.And),
  or: (view: object, index: unknown, value: unknown) => modify(view, index, value, "or", Operation.Or),
  xor: (view: object, index: unknown, value: unknown) => modify(view, index, value, "xor", Operation.Xor),
  exchange: (view: object, index: unknown, value: unknown) =>
    modify(view, index, value, "exchange", Operation.Exchange),
  compareExchange(view: object, index: unknown, expectedValue: unknown, replacement: unknown): unknown {
    const at = integerIndex(view, index, "compareExchange");
    const expected = toOperand(view, expectedValue);
    return operate(view, at, "compareExchange", Operation.CompareExchange, toOperand(view, replacement), expected);
  },
  isLockFree(size: unknown): boolean {
    const bytes = toIntegerOrInfinity(size);
    return bytes === 1 || bytes === 2 || bytes === 4 || bytes === 8;
  },
  wait(view: object, index: unknown, value: unknown, timeout: unknown): Outcome {
    const [waiter, milliseconds] = addWaiter("wait", view, index, value, timeout);
    if (waiter === 0) return "not-equal";
    $blockWaiter(waiter, milliseconds);
    return $removeWaiter(waiter) ? "ok" : "timed-out";
  },
  waitAsync(view: object, index: unknown, value: unknown, timeout: unknown): object {
    listenForBell(settleWoken);
    const [waiter, milliseconds] = addWaiter("waitAsync", view, index, value, timeout);
    if (waiter === 0) return { async: false, value: "not-equal" };
    if (milliseconds === 0 && !$removeWaiter(waiter)) return { async: false, value: "timed-out" };
    if (milliseconds === 0) return { async: true, value: Promise.resolve("ok") };
    const outcome = new Promise<Outcome>((resolve) => pendingWaits.set(waiter, { view, resolve }));
    if (milliseconds < Infinity) settleAt(waiter, $elapsedNanoseconds() + milliseconds * 1e6);
    return { async: true, value: outcome };
  },
  notify(view: object, index: unknown, count: unknown): int {
    const at = waitableIndex(view, index, "notify");
    const most = count === undefined ? Infinity : toIntegerOrInfinity(count);
    return isShared(view) ? $notifyWaiters(view, at, most) : 0;
  },
  /** It is only a hint, and the call itself takes as long as the processor's would. */
  pause(iteration: unknown = undefined): void {
    if (iteration !== undefined && !Number.isInteger(iteration))
      throw new TypeError("Atomics.pause argument must be undefined or an integer");
  },
};

export const Atomics = {};
for (const [name, method] of Object.entries(methods)) $defineData(Atomics, name, method, Attr.Hidden);
$defineData(Atomics, Symbol.toStringTag, "Atomics", Attr.Configurable);
