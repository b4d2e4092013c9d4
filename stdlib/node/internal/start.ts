// Runs ahead of a program that can start copies of itself, and turns such a copy into what its parent asked for.
import { findLoader } from "../../es/module/loader.ts";
import { entries, findRequest, ModuleRecord, recordsByPath } from "../../es/module/record.ts";
import { process } from "../../host/process/process.ts";
import type * as Ipc from "../child_process/ipc.ts";
import type * as Join from "../worker_threads/join.ts";
import { ENTRY_VARIABLE, findLinked, requireLinked } from "./entries.ts";

/** They are for this process alone, so they leave the environment before the program can see it. */
function takeVariable(name: string): string | undefined {
  const value = $getVariable(name);
  $setVariable(name, undefined);
  return value;
}

function failingModule(error: unknown): ModuleRecord {
  const run = (): never => {
    throw error;
  };
  return new ModuleRecord(run, "module", "", []);
}

/** Gives the entry's path. A fault in it is thrown when it would have run. */
function chooseEntry(name: string): string {
  if (name === $programPath()) return name;
  try {
    const request = findRequest(entries.holder!, `require ${name}`);
    entries.main = request ? request.record!() : findLoader()?.entry(name);
    if (!entries.main) throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    return request?.path ?? name;
  } catch (error) {
    entries.main = failingModule(error);
    return name;
  }
}

function startChild(): void {
  const entry = takeVariable(ENTRY_VARIABLE);
  if (entry !== undefined) (process() as unknown as { argv: string[] }).argv[1] = chooseEntry(entry);
  if ($getVariable("NODE_CHANNEL_FD") === undefined) return;
  const ipc = findLinked<typeof Ipc>("ipc");
  ipc?.joinParent(Number(takeVariable("NODE_CHANNEL_FD")), takeVariable("NODE_CHANNEL_SERIALIZATION_MODE"));
  if ($getVariable("NODE_UNIQUE_ID") !== undefined) findLinked("cluster");
}

entries.holder = recordsByPath["node:internal/start"];
const identity = takeVariable("INGOT_THREAD");
if (identity === undefined) startChild();
else chooseEntry(requireLinked<typeof Join>("join", "a worker").joinParent(identity));
