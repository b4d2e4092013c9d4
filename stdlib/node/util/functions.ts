// The helpers of node:util that wrap functions.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { format } from "../../host/inspect/format.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { setTimeout } from "../../host/loop/timeouts.ts";
import { processObject } from "../../host/process/process.ts";
import { writeStandard } from "../../host/process/stdio.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { plainError } from "../internal/errors.ts";
import { PROMISIFIED } from "./promisified.ts";
import * as timers from "../timers/promises.ts";

function setPromisified(fn: Function, value: Function): Function {
  return Object.defineProperty(fn, PROMISIFIED, { value, configurable: true });
}

setPromisified(setTimeout, timers.setTimeout);
setPromisified(setImmediate, timers.setImmediate);

export function promisify(original: unknown): Function {
  requireFunction(original, "original");
  const own = (original as unknown as Indexable)[PROMISIFIED];
  if (own) {
    requireFunction(own, "util.promisify.custom");
    return setPromisified(own, own);
  }
  function promisified(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      args.push((error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      $apply(original, this, args);
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(setPromisified(promisified, promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = PROMISIFIED;

function asFailure(reason: unknown): unknown {
  if (reason) return reason;
  const error = plainError("ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value");
  return Object.assign(error, { reason });
}

export function callbackify(original: unknown): Function {
  requireFunction(original, "original");
  function callbackified(this: unknown, ...args: unknown[]): void {
    const last = args.pop();
    requireFunction(last, "last argument");
    const callback = last.bind(this);
    ($apply(original, this, args) as Promise<unknown>).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, asFailure(reason)),
    );
  }
  return Object.defineProperties(callbackified, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}

export function inherits(constructor: Function, parent: Function): void {
  if (constructor === undefined || constructor === null) throw invalidType("ctor", "of type function", constructor);
  if (parent === undefined || parent === null) throw invalidType("superCtor", "of type function", parent);
  if (parent.prototype === undefined) throw invalidType("superCtor.prototype", "of type object", undefined);
  Object.defineProperty(constructor, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
}

const warnedCodes = new Set<string>();

export function deprecate(
  fn: Function,
  message: string,
  code?: string,
  options?: { modifyPrototype?: boolean },
): Function {
  if (code !== undefined) requireString(code, "code");
  let hasWarned = false;
  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!hasWarned && !warnedCodes.has(code!)) emitWarning(message, "DeprecationWarning", code);
    hasWarned = true;
    if (code !== undefined) warnedCodes.add(code);
    return new.target ? Reflect.construct(fn, args, new.target) : $apply(fn, this, args);
  }
  if (options?.modifyPrototype === false) return deprecated;
  if (fn.prototype) deprecated.prototype = fn.prototype;
  return Object.defineProperty(Object.setPrototypeOf(deprecated, fn), "length", { value: fn.length });
}

/** NODE_DEBUG lists sections, in which `*` matches anything. */
function isDebugged(section: string): boolean {
  const patterns = $getVariable("NODE_DEBUG")?.split(",") ?? [];
  return patterns.some((pattern) =>
    new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`, "i").test(section),
  );
}

export function debuglog(section: string, onFirstUse?: (log: Callable) => void): Callable {
  const enabled = isDebugged(section);
  const log = (...values: unknown[]): void => {
    if (enabled)
      writeStandard(2, `${section.toUpperCase()} ${(processObject as Indexable).pid}: ${format(...values)}\n`);
  };
  const logger = (...values: unknown[]): void => {
    onFirstUse?.(Object.assign(log, { enabled }));
    onFirstUse = undefined;
    log(...values);
  };
  return Object.assign(logger, { enabled });
}
