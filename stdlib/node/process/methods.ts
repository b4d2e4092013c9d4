// The methods of `process` that few programs use.
import { fileError } from "../../host/errors.ts";
import { cpuUsage, getegid } from "../../host/process/figures.ts";
import { processObject } from "../../host/process/process.ts";
import { requireBoolean } from "../internal/errors.ts";
import { bytesIn, readReport, readSmallFile, valuesIn } from "../system/reports.ts";
import { isUrl, pathOfUrl } from "../url/file.ts";
import { parseEnv } from "../util/env.ts";

const STATUS = "/proc/self/status";

export function loadEnvFile(location: unknown = ".env"): void {
  const path = isUrl(location) ? pathOfUrl(location) : `${location}`;
  const text = readSmallFile(path);
  if (typeof text !== "string") throw fileError(-text, "open", path);
  for (const [name, value] of Object.entries(parseEnv(text)))
    if ($getVariable(name) === undefined) $setVariable(name, value);
}

export function resourceUsage(): object {
  const { user, system } = cpuUsage(undefined) as { user: number; system: number };
  const [status, io] = [readReport(STATUS), readReport("/proc/self/io")];
  const figures = readReport("/proc/self/stat").split(") ").at(-1)!.split(" ");
  const blocks = (name: string): number => Math.floor(Number(valuesIn(io, name)[0] ?? 0) / 512);
  return {
    userCPUTime: user,
    systemCPUTime: system,
    maxRSS: bytesIn(STATUS, "VmHWM") / 1024,
    // Linux keeps no count of the ones that are zero.
    sharedMemorySize: 0,
    unsharedDataSize: 0,
    unsharedStackSize: 0,
    minorPageFault: Number(figures[7]),
    majorPageFault: Number(figures[9]),
    swappedOut: 0,
    fsRead: blocks("read_bytes"),
    fsWrite: blocks("write_bytes"),
    ipcSent: 0,
    ipcReceived: 0,
    signalsCount: 0,
    voluntaryContextSwitches: Number(valuesIn(status, "voluntary_ctxt")[0]),
    involuntaryContextSwitches: Number(valuesIn(status, "nonvoluntary_ctxt")[0]),
  };
}

export function constrainedMemory(): number {
  return Number(readReport("/sys/fs/cgroup/memory.max")) || 0;
}

export function availableMemory(): number {
  const limit = constrainedMemory();
  return limit ? limit - Number(readReport("/sys/fs/cgroup/memory.current")) : bytesIn("/proc/meminfo", "MemAvailable");
}

export function getgroups(): number[] {
  const listed = (valuesIn(readReport(STATUS), "Groups")[0] ?? "").split(" ").filter(Boolean).map(Number);
  return [...new Set([...listed, getegid()])];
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
