// setImmediate.
import { inheritContext, tracer } from "../../es/promise/tracer.ts";
import { symbolDispose } from "../../es/symbol/well-known.ts";
import { requireFunction } from "../errors.ts";
import { runCallback, runCheckpoint } from "./ticks.ts";

let queued: Immediate[] | undefined = undefined;
let referencedCount: int = 0;

export class Immediate {
  _onImmediate: unknown;
  _argv: unknown[];
  _destroyed = false;
  #isReferenced = false;
  #context: unknown;

  constructor(callback: unknown, args: unknown[]) {
    this._onImmediate = callback;
    this._argv = args;
    this.#setReferenced(true);
    this.#context = inheritContext("Immediate", this);
    $append((queued ??= []), this);
  }

  #setReferenced(isReferenced: boolean): this {
    if (this._destroyed || this.#isReferenced === isReferenced) return this;
    this.#isReferenced = isReferenced;
    referencedCount += isReferenced ? 1 : -1;
    return this;
  }

  ref(): this {
    return this.#setReferenced(true);
  }

  unref(): this {
    return this.#setReferenced(false);
  }

  hasRef(): boolean {
    return this.#isReferenced;
  }

  [symbolDispose](): void {
    Immediate.clear(this);
  }

  static clear(immediate: unknown): void {
    if (typeof immediate !== "object" || immediate === null || !(#context in immediate)) return;
    immediate.#setReferenced(false);
    immediate._destroyed = true;
    immediate._onImmediate = null;
    tracer?.end(immediate.#context);
  }

  static run(immediate: Immediate): void {
    const callback = immediate._onImmediate;
    Immediate.clear(immediate);
    runCallback(callback, immediate, immediate._argv, immediate.#context);
    runCheckpoint();
  }
}

export function setImmediate(callback: unknown, ...args: unknown[]): Immediate {
  requireFunction(callback, "callback");
  return new Immediate(callback, args);
}

export function clearImmediate(immediate: unknown): void {
  Immediate.clear(immediate);
}

export function referencedImmediateCount(): int {
  return referencedCount;
}

export function runImmediates(): void {
  const due = queued;
  if (due === undefined) return;
  queued = undefined;
  for (let i = 0; i < due.length; i++) if (!due[i]._destroyed) Immediate.run(due[i]);
}
