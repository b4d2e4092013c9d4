// AbortController and AbortSignal (DOM, 3).
import { invalidType } from "../host/errors.ts";
import { customInspect } from "../host/inspect/inspect.ts";
import { setTimeout, type Timeout } from "../host/loop/timeouts.ts";
import { kListenersOf, kMaxListeners } from "../node/events/emitter.ts";
import { illegalConstructor, requireIntegerIn } from "../node/internal/errors.ts";
import { DOMException } from "./dom-exception.ts";
import { EventTarget } from "./event-target.ts";
import { Event, stateOf } from "./event.ts";
import { defineInterface, showAs } from "./interface.ts";

const PERMIT = Symbol("permit");

let abortSignal: (signal: AbortSignal, reason: unknown) => void;

function defaultReason(): DOMException {
  return new DOMException("This operation was aborted", "AbortError");
}

/** What a signal's timer holds. It keeps the signal alive only while that has listeners. */
interface Expiry {
  readonly signal: WeakRef<AbortSignal>;
  heard: AbortSignal | undefined;
}

const unusedTimers = new FinalizationRegistry<Timeout>((timer) => timer.close());

function expire(expiry: Expiry): void {
  const signal = expiry.signal.deref();
  if (signal) abortSignal(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
}

export class AbortSignal extends EventTarget {
  #isAborted = false;
  #reason: unknown = undefined;
  #onAbort: unknown = null;
  #hasHandlerListener = false;
  /** Of a signal from `any`: those that it follows, none of which is from `any`. */
  #sources: AbortSignal[] | undefined = undefined;
  /** A long-lived signal must not keep its followers alive, unless they have listeners. */
  readonly #followers = new Set<WeakRef<AbortSignal>>();
  readonly #heardFollowers = new Set<AbortSignal>();
  #followersAtLastSweep = 0;
  #expiry: Expiry | undefined = undefined;

  static {
    abortSignal = (signal, reason) => signal.#abort(reason);
  }

  constructor(permit: unknown = undefined) {
    if (permit !== PERMIT) throw illegalConstructor();
    super();
    this[kMaxListeners](0);
  }

  #abort(reason: unknown): void {
    const followers = Array.from(this.#followers, (follower) => follower.deref());
    const signals = [this, ...followers].filter((signal) => signal && !signal.#isAborted) as AbortSignal[];
    for (const signal of signals) {
      signal.#isAborted = true;
      signal.#reason = reason;
    }
    for (const signal of signals) {
      const event = new Event("abort");
      stateOf(event).isTrusted = true;
      signal.dispatchEvent(event);
      signal.#updateSources();
    }
    this.#followers.clear();
  }

  #addFollower(follower: AbortSignal): void {
    this.#followers.add(new WeakRef(follower));
    if (this.#followers.size <= 2 * this.#followersAtLastSweep) return;
    for (const each of this.#followers) if (!each.deref()) this.#followers.delete(each);
    this.#followersAtLastSweep = this.#followers.size;
  }

  #updateSources(): void {
    for (const source of this.#sources ?? []) {
      if (!this.#isAborted && this[kListenersOf]("abort").length > 0) source.#heardFollowers.add(this);
      else source.#heardFollowers.delete(this);
      source.#updateSources();
    }
    if (!this.#expiry) return;
    const isHeard = this.#heardFollowers.size > 0 || this[kListenersOf]("abort").length > 0;
    this.#expiry.heard = isHeard ? this : undefined;
  }

  override addEventListener(...args: Parameters<EventTarget["addEventListener"]>): void {
    super.addEventListener(...args);
    this.#updateSources();
  }

  override removeEventListener(...args: Parameters<EventTarget["removeEventListener"]>): void {
    super.removeEventListener(...args);
    this.#updateSources();
  }

  get aborted(): boolean {
    return this.#isAborted;
  }

  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.#isAborted) throw this.#reason;
  }

  get onabort(): unknown {
    return this.#onAbort;
  }

  set onabort(handler: unknown) {
    this.#onAbort = handler ?? null;
    if (this.#hasHandlerListener) return;
    this.#hasHandlerListener = true;
    this.addEventListener("abort", (event) => typeof this.#onAbort === "function" && this.#onAbort(event));
  }

  [customInspect](depth: number, options: object): string {
    return showAs(this, { aborted: this.aborted }, depth, options);
  }

  static abort(reason: unknown = defaultReason()): AbortSignal {
    const signal = new AbortSignal(PERMIT);
    signal.#abort(reason);
    return signal;
  }

  static timeout(delay: int): AbortSignal {
    requireIntegerIn(delay, "delay", 0, 2 ** 32 - 1);
    const signal = new AbortSignal(PERMIT);
    const expiry = { signal: new WeakRef(signal), heard: undefined };
    signal.#expiry = expiry;
    unusedTimers.register(signal, setTimeout(expire, delay, expiry).unref());
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const all = [...signals];
    all.forEach((signal, index) => {
      if (!(signal instanceof AbortSignal))
        throw invalidType(`signals[${index}]`, "an instance of AbortSignal", signal);
    });
    const aborted = all.find((signal) => signal.#isAborted);
    if (aborted) return AbortSignal.abort(aborted.#reason);
    const follower = new AbortSignal(PERMIT);
    follower.#sources = [...new Set(all.flatMap((signal) => signal.#sources ?? [signal]))];
    for (const source of follower.#sources) source.#addFollower(follower);
    return follower;
  }
}

export class AbortController {
  readonly #signal = new AbortSignal(PERMIT);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = defaultReason()): void {
    abortSignal(this.#signal, reason);
  }

  [customInspect](depth: number, options: object): string {
    return showAs(this, { signal: this.signal }, depth, options);
  }
}

defineInterface(AbortSignal);
defineInterface(AbortController);
