// A clock that moves only when it is told to, and the timers that wait on it.

export class MockTimer {
  /** Undefined once it has fired for the last time, or was cleared. */
  due: number | undefined = undefined;
  #isReferenced = true;
  readonly #clock: Clock;

  constructor(
    clock: Clock,
    readonly id: int,
    readonly fire: () => void,
    readonly delay: number,
    readonly repeats: boolean,
  ) {
    this.#clock = clock;
  }

  hasRef(): boolean {
    return this.#isReferenced;
  }

  ref(): this {
    this.#isReferenced = true;
    return this;
  }

  unref(): this {
    this.#isReferenced = false;
    return this;
  }

  refresh(): this {
    this.#clock.start(this);
    return this;
  }

  close(): this {
    this.#clock.clear(this);
    return this;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.toPrimitive](): int {
    return this.id;
  }
}

/** An immediate's delay, which puts it before any timeout. */
export const AT_ONCE = -1;

export class Clock {
  readonly #waiting = new Map<int, MockTimer>();
  #lastId = 0;

  constructor(public now: number) {}

  add(fire: () => void, delay: number, repeats: boolean): MockTimer {
    return new MockTimer(this, ++this.#lastId, fire, delay, repeats).refresh();
  }

  start(timer: MockTimer): void {
    timer.due = this.now + timer.delay;
    this.#waiting.set(timer.id, timer);
  }

  /** Takes a timer or its number. */
  clear(given: unknown): void {
    const timer =
      given instanceof MockTimer || typeof given !== "object" ? this.#waiting.get(Number(given)) : undefined;
    if (!timer) return;
    timer.due = undefined;
    this.#waiting.delete(timer.id);
  }

  /** How long the last of the timers still has to wait. */
  get longestWait(): number {
    return this.#waiting.values().reduce((longest, { due }) => Math.max(longest, due! - this.now), 0);
  }

  #earliest(): MockTimer | undefined {
    const precedes = (one: MockTimer, other: MockTimer): boolean => (one.due! - other.due! || one.id - other.id) < 0;
    let first: MockTimer | undefined;
    for (const timer of this.#waiting.values()) if (!first || precedes(timer, first)) first = timer;
    return first;
  }

  /** As under Node, the clock jumps first, so every callback sees the final time. */
  advance(milliseconds: number): void {
    this.now += milliseconds;
    for (let timer; (timer = this.#earliest()) && timer.due! <= this.now;) {
      if (timer.repeats) timer.due! += Math.max(timer.delay, 1);
      else this.clear(timer);
      timer.fire();
    }
  }
}
