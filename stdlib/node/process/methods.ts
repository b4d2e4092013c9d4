// The methods of `process` that few programs use.
import { fileError, invalidType, requireFunction } from "../../host/errors.ts";
import { changeVariable } from "../../host/process/env.ts";
import { capture } from "../../host/process/exit.ts";
import { getegid, usageSince } from "../../host/process/figures.ts";
import { processObject } from "../../host/process/process.ts";
import { invalidValue, plainError, requireBoolean } from "../internal/errors.ts";
import { readSmallFile } from "../system/small-file.ts";
import { isUrl, pathOfUrl } from "../url/file.ts";
import { parseEnv } from "../util/env.ts";

const RESOURCES =
  "userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault majorPageFault " +
  "swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches involuntaryContextSwitches";

export function loadEnvFile(location: unknown = ".env"): void {
  const path = isUrl(location)
    ? pathOfUrl(location)
    : location instanceof Uint8Array
      ? $decodeUtf8(location, 0, location.length)
      : (location ?? ".env");
  if (typeof path !== "string") throw invalidType("path", "of type string or an instance of Buffer or URL", path);
  if (path.includes("\0")) throw invalidValue("path", path, "must be a string, Uint8Array, or URL without null bytes");
  const text = readSmallFile(path);
  if (typeof text !== "string") throw fileError(-text, "open", path);
  for (const [name, value] of Object.entries(parseEnv(text)))
    if ($getVariable(name) === undefined) changeVariable(name, value);
}

export function resourceUsage(): object {
  const figures = $resourceUsage(false);
  return Object.fromEntries(RESOURCES.split(" ").map((name, index) => [name, figures[index]]));
}

export function constrainedMemory(): number {
  return $containerMemoryLimit();
}

export function availableMemory(): number {
  const limit = constrainedMemory();
  return limit && limit < $totalMemory() ? Math.max(0, limit - $containerMemoryCharged()) : $freeMemory();
}

export function getgroups(): number[] {
  return [...new Set([...$supplementaryGroups(), getegid()])];
}

type Referable = Record<PropertyKey, (() => unknown) | undefined> | undefined;

export function ref(target: Referable): void {
  (target?.[Symbol.for("nodejs.ref")] ?? target?.ref)?.call(target);
}

export function unref(target: Referable): void {
  (target?.[Symbol.for("nodejs.unref")] ?? target?.unref)?.call(target);
}

export function threadCpuUsage(earlier: unknown): object {
  const [user, system] = $resourceUsage(true);
  return usageSince(earlier, user, system);
}

export function hasUncaughtExceptionCaptureCallback(): boolean {
  return capture.callback !== null;
}

export function setUncaughtExceptionCaptureCallback(callback: unknown): void {
  if (callback !== null && typeof callback !== "function")
    throw invalidType("fn", "of type function or null", callback);
  if (callback && capture.callback) {
    const message = "`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active";
    throw plainError("ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
  }
  capture.callback = callback as Callable | null;
}

/** The latest is asked first. One that gives true has dealt with the error. */
export function addUncaughtExceptionCaptureCallback(callback: unknown): void {
  requireFunction(callback, "fn");
  const earlier = capture.intercept;
  capture.intercept = (error) => callback(error) === true || earlier?.(error) === true;
}

export function setSourceMapsEnabled(isEnabled: unknown): void {
  requireBoolean(isEnabled, "enabled");
  Object.assign(processObject, { sourceMapsEnabled: isEnabled });
}
