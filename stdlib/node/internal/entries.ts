// The files that a child process or a worker can start from, and the parts of the library that only those need.
// src/driver/entries.ts links both, as requests of start.ts, into a program that shows a use for them.
import { evaluateNow } from "../../es/module/evaluate.ts";
import { entries, type Request } from "../../es/module/record.ts";
import { notImplemented } from "../../host/errors.ts";
import { Call } from "../system/calls.ts";

/** Has the name of the entry that a new process is to run in place of the program's own. */
export const ENTRY_VARIABLE = "INGOT_ENTRY";

/** `name` is an absolute path, or else "path:" and a relative one as it was spelt, or "code:" and a text. */
export function hasEntry(name: string): boolean {
  return entries.holder?.requests[`require ${name}`] !== undefined;
}

/** Whether a copy of the executable could load a script that was not compiled in. */
export function canLoadEntries(): boolean {
  return entries.holder !== undefined && $compilerEntry() !== undefined;
}

/** The name for a script that the program calls `given`, and that lies at `path` if it is on this disk. */
export function findEntry(path: string, given: string): string | undefined {
  if (path === $programPath()) return path;
  const isScript = (): boolean => /\.[cm]?[jt]s$/.test(path) && $fileCall([Call.Access, path, 0]) === 0;
  return [path, `path:${given}`].find(hasEntry) ?? (canLoadEntries() && isScript() ? path : undefined);
}

export function findLinked<Exports>(name: string): Exports | undefined {
  const request = entries.holder?.requests[`require part:${name}`] as Request | undefined;
  if (request) evaluateNow(request.record!());
  return request?.namespace!() as Exports | undefined;
}

/** `feature` names it for the user. */
export function requireLinked<Exports>(name: string, feature: string): Exports {
  const exports = findLinked<Exports>(name);
  if (!exports) throw notImplemented(`Reaching ${feature} by a computed name`);
  return exports;
}
