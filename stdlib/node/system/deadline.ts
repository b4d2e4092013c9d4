// A time limit that is cheap to push back: its timer is left running, and looks again when it fires.
import { setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import { loopTime } from "../../host/loop/timers.ts";

export class Deadline {
  readonly #onPassed: () => void;
  #timeout: Timeout | undefined = undefined;
  #firesAt: number = Infinity;
  #dueAt: number = Infinity;

  /** It does not keep the program alive. */
  constructor(onPassed: () => void) {
    this.#onPassed = onPassed;
  }

  /** Milliseconds from now; 0 lifts the limit. */
  set(delay: number): void {
    this.#dueAt = delay > 0 ? loopTime() + delay : Infinity;
    if (this.#dueAt < this.#firesAt) this.#wait(delay);
  }

  cancel(): void {
    this.#timeout?.close();
    this.#firesAt = this.#dueAt = Infinity;
  }

  #wait(delay: number): void {
    this.#timeout?.close();
    this.#firesAt = this.#dueAt;
    this.#timeout = setTimeout(() => this.#check(), Math.min(Math.max(delay, 1), 2 ** 31 - 1)).unref();
  }

  #check(): void {
    const left = this.#dueAt - loopTime();
    if (left > 0 && left !== Infinity) return this.#wait(left);
    this.cancel();
    if (left <= 0) this.#onPassed();
  }
}
