// The default export of node:util, and its functions that need no file of their own.
import { invalidType } from "../../host/errors.ts";
import { format, formatWithOptions } from "../../host/inspect/format.ts";
import { InspectFunction as inspect } from "../../host/inspect/inspect.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { TextDecoder, TextEncoder } from "../../web/encoding.ts";
import { kAlwaysRuns } from "../events/emitter.ts";
import { invalidValue, requireAbortSignal } from "../internal/errors.ts";
import { linkedFunctions } from "../internal/parts.ts";
import { isDeepEqual } from "./deep-equal.ts";
import { diff } from "./diff.ts";
import { parseEnv } from "./env.ts";
import { callbackify, debuglog, deprecate, inherits, promisify } from "./functions.ts";
import type { mimeClasses } from "./mime.ts";
import { parseArgs } from "./parse-args.ts";
import { stripVTControlCharacters, styleText } from "./style.ts";
import { getSystemErrorMap, getSystemErrorMessage, getSystemErrorName } from "./system-errors.ts";
import types from "./types.ts";

export { format, formatWithOptions, inspect };

export const { isArray } = Array;
export const { MIMEType, MIMEParams } = linkedFunctions<typeof mimeClasses>("util", "MIMEType", "MIMEParams");

export function _extend(target: object, source: unknown): object {
  return typeof source === "object" ? Object.assign(target, source) : target;
}

export function isDeepStrictEqual(left: unknown, right: unknown, skipPrototype = false): boolean {
  return isDeepEqual(left, right, skipPrototype ? "shapes" : "strict");
}

export function toUSVString(text: unknown): string {
  return `${text}`.toWellFormed();
}

export function convertProcessSignalToExitCode(signal: unknown): int {
  const number = typeof signal === "string" ? $signalNumber(signal) : 0;
  if (number <= 0) throw invalidValue("signalCode", signal, "must be the name of a signal");
  return 128 + number;
}

export async function aborted(signal: AbortSignal): Promise<void> {
  requireAbortSignal(signal ?? null, "signal");
  if (signal.aborted) return;
  await new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true, [kAlwaysRuns]: true }));
}

export function markPromiseAsHandled(promise: unknown): void {
  if (!types.isPromise(promise)) throw invalidType("promise", "an instance of Promise", promise);
  Promise.prototype.then.call(promise, undefined, () => {});
}

export function getCallSites(frameCount: unknown = 10): object[] {
  const limit = typeof frameCount === "number" ? frameCount : 10;
  return $tracePositions($captureTrace(limit, undefined)).map((position) => ({
    __proto__: null,
    functionName: $positionFunctionName(position),
    scriptName: $positionPath(position),
    lineNumber: $positionLine(position, false),
    columnNumber: $positionColumn(position, false),
    column: $positionColumn(position, false),
  }));
}

export default {
  _extend,
  callbackify,
  convertProcessSignalToExitCode,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  styleText,
  formatWithOptions,
  getCallSites,
  getSystemErrorMap,
  getSystemErrorName,
  getSystemErrorMessage,
  inherits,
  inspect,
  isArray,
  isDeepStrictEqual,
  markPromiseAsHandled,
  promisify,
  stripVTControlCharacters,
  toUSVString,
  aborted,
  types,
  parseEnv,
  parseArgs,
  TextDecoder,
  TextEncoder,
  MIMEType,
  MIMEParams,
  diff,
};
