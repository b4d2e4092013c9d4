// Learning how children end. The system sends SIGCHLD when any does, and each that is awaited is then looked at.
import { asyncContext } from "../../es/promise/jobs.ts";
import { addSignalHandler, holdLoop } from "../../host/loop/io.ts";
import { runTask } from "../../host/loop/ticks.ts";

export type Ending = [code: int | null, signal: string | null];

const awaited = new Set<AwaitedChild>();
let isListening = false;

/** Undefined if the child still runs. */
export function reap(pid: int): Ending | undefined {
  const status = $reap(pid);
  if (status === undefined) return undefined;
  return status >= 0 ? [status, null] : [null, $signalName(-status)];
}

/** Must come before a child starts: where the signal is ignored, the system throws the child's status away. */
export function listenForEndings(): void {
  if (isListening) return;
  isListening = true;
  addSignalHandler($signalNumber("SIGCHLD"), () => awaited.forEach((child) => child.look()));
}

/** Of those that keep the program alive. */
export function childCount(): int {
  return [...awaited].filter((child) => child.isReferenced).length;
}

/** It keeps the program alive at first. */
export class AwaitedChild {
  readonly #pid: int;
  readonly #onEnded: (ending: Ending) => void;
  readonly #context = asyncContext;
  isReferenced = false;

  constructor(pid: int, onEnded: (ending: Ending) => void) {
    this.#pid = pid;
    this.#onEnded = onEnded;
    awaited.add(this);
    this.setReferenced(true);
  }

  setReferenced(isReferenced: boolean): void {
    if (this.isReferenced === isReferenced || !awaited.has(this)) return;
    this.isReferenced = isReferenced;
    holdLoop(isReferenced);
  }

  look(): void {
    const ending = reap(this.#pid);
    if (!ending) return;
    this.setReferenced(false);
    awaited.delete(this);
    runTask(this.#onEnded, undefined, [ending], this.#context);
  }
}
