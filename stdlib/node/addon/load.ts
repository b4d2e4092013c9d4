// Loading native add-ons. This is linked only into a program that has one, or that spells `dlopen`.
import { toObject } from "../../es/operations.ts";
import { errnoError } from "../../host/errors.ts";
import { Readiness, setInterest, setReferenced, watch, type Watcher } from "../../host/loop/io.ts";
import { runCheckpoint } from "../../host/loop/ticks.ts";
import { capture } from "../../host/process/exit.ts";
import { runIn } from "../internal/context.ts";
import { resolve } from "../path/functions.ts";
import { host } from "./host.ts";

/** A thread that never stops posting must not starve the rest of the loop. */
const MAX_TASKS_A_TURN = 1000;

function runTasks(): void {
  for (let count = 0; count < MAX_TASKS_A_TURN && $runAddonTask(); count++) runCheckpoint();
}

function start(): void {
  const alarm = $openAddonTasks();
  if (alarm < 0) throw errnoError(-alarm, "open");
  const watcher = runIn(undefined, watch, undefined, [alarm, runTasks]) as Watcher;
  setReferenced(watcher, false);
  setInterest(watcher, Readiness.Readable);
  $setAddonHost(host);
  capture.tearDown = () => $endAddons();
}

start();

export function loadAddon(module: { exports: unknown }, path: string, flags: int = $systemFlag("RTLD_LAZY")!): void {
  const url = `file://${encodeURI(resolve(path)).replace(/[?#]/g, encodeURIComponent)}`;
  const exports = toObject(module.exports);
  const own = $loadAddon(path, url, flags, exports);
  if (own !== exports) module.exports = own;
}
