// Signals as events of `process`. A signal is caught while it has a listener.
import { ErrorType } from "../../../layout/kinds.ts";
import { countListeners } from "../emitter.ts";
import { codedError, errnoError, invalidType } from "../errors.ts";
import { handleSignal } from "../loop/io.ts";
import { process } from "./process.ts";

function signalOf(name: unknown): int {
  return typeof name === "string" ? $signalNumber(name) : 0;
}

export function startCatching(type: string): void {
  const signal = signalOf(type);
  const errno = signal === 0 ? 0 : handleSignal(signal, () => process().emit(type, type, signal));
  if (errno !== 0) throw errnoError(errno, "uv_signal_start");
}

export function stopCatching(type: string): void {
  const signal = signalOf(type);
  if (signal !== 0 && countListeners(process(), type) === 0) handleSignal(signal, undefined);
}

export function kill(pid: number, signal: unknown): true {
  if (+pid !== (pid | 0)) throw invalidType("pid", "of type number", pid);
  const isNumber = typeof signal === "number" && signal === (signal | 0);
  const number = isNumber ? signal : signalOf(signal || "SIGTERM");
  if (!isNumber && number === 0) throw codedError(ErrorType.Type, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
  const errno = $sendSignal(pid | 0, number);
  if (errno !== 0) throw errnoError(errno, "kill");
  return true;
}
