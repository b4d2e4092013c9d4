// The ways in which a program ends.
import { Kind } from "../../../layout/kinds.ts";
import { describe } from "../../es/error/describe.ts";
import { isObject } from "../../es/operations.ts";
import { runJobs } from "../../es/promise/jobs.ts";
import { tracer } from "../../es/promise/tracer.ts";
import { requireInteger } from "../errors.ts";
import { inspect } from "../inspect/inspect.ts";
import { runTask } from "../loop/ticks.ts";
import { emitOnProcess, NODE_VERSION, process, processObject } from "./process.ts";
import { wantsColors } from "./stdio.ts";

const UNCAUGHT_STATUS = 1;
const HANDLER_FAILED_STATUS = 7;

export let exitCode: int | undefined = undefined;
export let isExiting = false;

/**
 * What `process.setUncaughtExceptionCaptureCallback` has put in place of the event. A worker diverts a fatal
 * error, and add-ons clear up when the program has run out of work.
 */
export const capture: {
  callback: Callable | null;
  /** Gives true if it has dealt with the error. */
  intercept?(error: unknown): boolean;
  divertFatal?(error: unknown, status: int): never;
  tearDown?(): void;
} = {
  callback: null,
};

export function setExitCode(code: unknown): void {
  if (code === undefined || code === null) return void (exitCode = undefined);
  const number = typeof code === "string" && code !== "" && +code === +code ? +code : code;
  requireInteger(number, "code");
  exitCode = number | 0;
}

function announceExit(): void {
  if (isExiting) return;
  isExiting = true;
  emitOnProcess("exit", [exitCode ?? 0]);
}

export function exit(code: unknown): void {
  if ($argumentCount() > 0) setExitCode(code);
  announceExit();
  process().reallyExit(exitCode ?? 0);
}

export function reallyExit(code: unknown): never {
  return $exit((code as number) | 0);
}

/** The loop has nothing left to do, unless a listener gives it more. */
export function announceIdle(): void {
  tracer?.reportEnds();
  if ($wasUsed(processObject)) runTask(emitOnProcess, undefined, ["beforeExit", [exitCode ?? 0]], undefined);
}

/** Gives the exit status. */
export function finish(): int {
  if (!$wasUsed(processObject)) return exitCode ?? 0;
  try {
    announceExit();
    runJobs();
  } catch (error) {
    handleUncaught(error, "uncaughtException");
  }
  capture.tearDown?.();
  return exitCode ?? 0;
}

function describeUncaught(error: unknown): string {
  if (!isObject(error)) return describe(error);
  try {
    return inspect(error, { colors: wantsColors(2), customInspect: false, depth: 5 });
  } catch {
    return $kindOf(error) === Kind.Error ? "[an error that cannot be shown]" : describe(error);
  }
}

function die(error: unknown, status: int): never {
  capture.divertFatal?.(error, status);
  $writeText(2, `${describeUncaught(error)}\n\nNode.js v${NODE_VERSION}\n`);
  return $exit(status);
}

/** Returns only if the program listens for `uncaughtException`. */
export function handleUncaught(error: unknown, origin: "uncaughtException" | "unhandledRejection"): void {
  try {
    emitOnProcess("uncaughtExceptionMonitor", [error, origin]);
    if (capture.callback) return void capture.callback(error);
    if (capture.intercept?.(error)) return;
    if (emitOnProcess("uncaughtException", [error, origin])) return;
  } catch (handlerError) {
    die(handlerError, HANDLER_FAILED_STATUS);
  }
  dieOf(error);
}

export function dieOf(error: unknown): never {
  if (!isExiting) exitCode = UNCAUGHT_STATUS;
  try {
    announceExit();
  } catch {
    // The first error is the one to report.
  }
  die(error, exitCode ?? UNCAUGHT_STATUS);
}
