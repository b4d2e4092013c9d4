// The methods of `process` that few programs use.
import { changeVariable } from "../../host/process/env.ts";
import { fileError } from "../../host/errors.ts";
import { getegid } from "../../host/process/figures.ts";
import { processObject } from "../../host/process/process.ts";
import { requireBoolean } from "../internal/errors.ts";
import { readSmallFile } from "../system/small-file.ts";
import { isUrl, pathOfUrl } from "../url/file.ts";
import { parseEnv } from "../util/env.ts";

const RESOURCES =
  "userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault majorPageFault " +
  "swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches involuntaryContextSwitches";

export function loadEnvFile(location: unknown = ".env"): void {
  const path = isUrl(location) ? pathOfUrl(location) : `${location}`;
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

/** Nothing can set such a callback. */
export function hasUncaughtExceptionCaptureCallback(): boolean {
  return false;
}

export function setSourceMapsEnabled(isEnabled: unknown): void {
  requireBoolean(isEnabled, "enabled");
  Object.assign(processObject, { sourceMapsEnabled: isEnabled });
}
