// The default export of node:util, and its functions that need no file of their own.
import { describeErrno, outOfRange } from "../../host/errors.ts";
import { format, formatWithOptions } from "../../host/inspect/format.ts";
import { InspectFunction as inspect } from "../../host/inspect/inspect.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { TextDecoder, TextEncoder } from "../../web/encoding.ts";
import { kAlwaysRuns } from "../events/emitter.ts";
import { invalidValue, requireAbortSignal, requireNumber } from "../internal/errors.ts";
import { isDeepEqual } from "./deep-equal.ts";
import { parseEnv } from "./env.ts";
import { callbackify, debuglog, deprecate, inherits, promisify } from "./functions.ts";
import { parseArgs } from "./parse-args.ts";
import { stripVTControlCharacters, styleText } from "./style.ts";
import types from "./types.ts";

export { format, formatWithOptions, inspect };

export const { isArray } = Array;

export function _extend(target: object, source: unknown): object {
  return typeof source === "object" ? Object.assign(target, source) : target;
}

export function isDeepStrictEqual(left: unknown, right: unknown, skipPrototype = false): boolean {
  return isDeepEqual(left, right, skipPrototype ? "shapes" : "strict");
}

export function toUSVString(text: unknown): string {
  return `${text}`.toWellFormed();
}

/** libuv's own numbers, which are no errno. */
const LIBUV_ERRORS: Record<int, [name: string, message: string] | undefined> = {
  3001: ["EAI_AGAIN", "temporary failure"],
  3008: ["EAI_NONAME", "unknown node or service"],
  4095: ["EOF", "end of file"],
};

function describeSystemError(error: unknown): [name: string, message: string] {
  requireNumber(error, "err");
  if (error >= 0 || !Number.isSafeInteger(error)) throw outOfRange("err", "a negative integer", error);
  const [name, unknown] = [$errorCode(-error), `Unknown system error ${error}`];
  return name === "UNKNOWN" ? (LIBUV_ERRORS[-error] ?? [unknown, unknown]) : [name, describeErrno(-error)];
}

export function getSystemErrorName(error: int): string {
  return describeSystemError(error)[0];
}

export function getSystemErrorMessage(error: int): string {
  return describeSystemError(error)[1];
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

export function getCallSites(frameCount: unknown = 10): object[] {
  const limit = typeof frameCount === "number" ? frameCount : 10;
  return $tracePositions($captureTrace(limit, undefined)).map((position) => ({
    functionName: $positionFunctionName(position),
    scriptName: $positionPath(position),
    lineNumber: $positionLine(position, false),
    columnNumber: $positionColumn(position, false),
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
  getSystemErrorName,
  getSystemErrorMessage,
  inherits,
  inspect,
  isArray,
  isDeepStrictEqual,
  promisify,
  stripVTControlCharacters,
  toUSVString,
  aborted,
  types,
  parseEnv,
  parseArgs,
  TextDecoder,
  TextEncoder,
};
