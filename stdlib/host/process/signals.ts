// Signals as events of `process`. A signal is caught while it has a listener.
import { ErrorType } from "../../../layout/kinds.ts";
import { createMap, mapGet } from "../../es/collection/map.ts";
import { countListeners } from "../emitter.ts";
import { codedError, errnoError, invalidType } from "../errors.ts";
import { addSignalHandler, removeSignalHandler } from "../loop/io.ts";
import { process } from "./process.ts";

function signalOf(name: unknown): int {
  return typeof name === "string" ? $signalNumber(name) : 0;
}

/** By the name of the event, since some signals have two. */
const handlers = createMap();

export function startCatching(type: string): void {
  const signal = signalOf(type);
  if (signal === 0 || mapGet(handlers, type) !== undefined) return;
  const handler = (): void => void process().emit(type, type, signal);
  const errno = addSignalHandler(signal, handler);
  if (errno !== 0) throw errnoError(errno, "uv_signal_start");
  $mapPut(handlers, type, handler);
}

export function stopCatching(type: string): void {
  const handler = mapGet(handlers, type) as (() => void) | undefined;
  if (handler === undefined || countListeners(process(), type) > 0) return;
  $tableDelete(handlers, type);
  removeSignalHandler(signalOf(type), handler);
}

/** @name _kill */
export function sendSignal(pid: number, signal: number): int {
  return -$sendSignal(pid | 0, signal | 0) | 0;
}

export function kill(pid: number, signal: unknown): true {
  if (pid === null || +pid !== (pid | 0)) throw invalidType("pid", "of type number", pid);
  const isNumber = typeof signal === "number" && signal === (signal | 0);
  const number = isNumber ? signal : signalOf(signal || "SIGTERM");
  if (!isNumber && number === 0) throw codedError(ErrorType.Type, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
  const result = process()._kill(pid, number);
  if (result) throw errnoError(-result, "kill");
  return true;
}
