// `fork`: the executable runs again, from another of the files that were compiled into it.
import { notImplemented } from "../../host/errors.ts";
import { process } from "../../host/process/process.ts";
import { toTextPath } from "../fs/arguments.ts";
import { findEntry } from "../internal/entries.ts";
import { invalidValue, plainError, requireArray, requireObject } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";
import type { Options } from "./options.ts";
import { type ChildProcess, spawn } from "./spawn.ts";

export interface ForkOptions extends Options {
  execPath?: string;
  execArgv?: string[];
  silent?: boolean;
}

function withChannel({ stdio, silent }: ForkOptions): unknown[] {
  if (Array.isArray(stdio)) {
    if (stdio.includes("ipc")) return stdio;
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw plainError("ERR_CHILD_PROCESS_IPC_REQUIRED", message);
  }
  const kind = typeof stdio === "string" ? stdio : silent ? "pipe" : "inherit";
  if (!["pipe", "overlapped", "ignore", "inherit"].includes(kind)) throw invalidValue("stdio", stdio);
  return [kind, kind, kind, "ipc"];
}

export function fork(modulePath: unknown, args?: unknown, given?: unknown): ChildProcess {
  const script = toTextPath(modulePath, "modulePath");
  if (args && typeof args === "object" && !Array.isArray(args)) [args, given] = [[], args];
  requireArray((args ??= []), "args");
  requireObject((given ??= {}), "options");
  const options = { __proto__: null, ...given, shell: false } as ForkOptions;
  const own = process() as unknown as Required<ForkOptions>;
  const execPath = options.execPath || own.execPath;
  const folder = options.cwd ? toTextPath(options.cwd, "options.cwd") : "";
  if (execPath === $executablePath() && !findEntry(resolve(folder, script), script))
    throw notImplemented(`Forking ${script}, which was not compiled into the executable,`);
  options.stdio = withChannel(options);
  return spawn(execPath, [...(options.execArgv ?? own.execArgv), script, ...(args as unknown[])], options);
}
