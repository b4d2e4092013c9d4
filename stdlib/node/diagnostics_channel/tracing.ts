// Five channels that together follow a call from its start to its result.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { Channel, channel, type Subscriber } from "./channel.ts";

const EVENTS = ["start", "end", "asyncStart", "asyncEnd", "error"] as const;

export type TracingChannels = Record<(typeof EVENTS)[number], Channel>;
type Subscribers = Partial<Record<keyof TracingChannels, Subscriber>>;

interface Context {
  result?: unknown;
  error?: unknown;
}

export class TracingChannel implements TracingChannels {
  declare readonly start: Channel;
  declare readonly end: Channel;
  declare readonly asyncStart: Channel;
  declare readonly asyncEnd: Channel;
  declare readonly error: Channel;

  constructor(given: string | TracingChannels) {
    for (const event of EVENTS) {
      const value = typeof given === "string" ? channel(`tracing:${given}:${event}`) : given?.[event];
      if (!(value instanceof Channel)) throw invalidType(`nameOrChannels.${event}`, "an instance of Channel", value);
      Object.defineProperty(this, event, { value });
    }
  }

  get hasSubscribers(): boolean {
    return EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(subscribers: Subscribers): void {
    for (const event of EVENTS) if (subscribers[event]) this[event].subscribe(subscribers[event]);
  }

  unsubscribe(subscribers: Subscribers): boolean {
    return !EVENTS.map((event) => !subscribers[event] || this[event].unsubscribe(subscribers[event])).includes(false);
  }

  #fail(context: Context, error: unknown): void {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context: Context, call: () => unknown): unknown {
    return this.start.runStores(context, () => {
      try {
        return call();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(traced: Function, context: Context = {}, self?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return $apply(traced, self, args);
    return this.#trace(context, () => (context.result = $apply(traced, self, args)));
  }

  tracePromise(traced: Function, context: Context = {}, self?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return $apply(traced, self, args);
    const settle = (): void => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    const onFulfilled = (result: unknown): unknown => {
      context.result = result;
      settle();
      return result;
    };
    const onRejected = (error: unknown): never => {
      this.#fail(context, error);
      settle();
      throw error;
    };
    return this.#trace(context, () => {
      const result = $apply(traced, self, args) as Promise<unknown> | undefined;
      return typeof result?.then === "function" ? result.then(onFulfilled, onRejected) : (context.result = result);
    });
  }

  traceCallback(traced: Function, position = -1, context: Context = {}, self?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return $apply(traced, self, args);
    const callback = args.at(position);
    requireFunction(callback, "callback");
    const finish = (receiver: unknown, results: unknown[]): unknown => {
      if (results[0]) this.#fail(context, results[0]);
      else context.result = results[1];
      return this.asyncStart.runStores(context, () => {
        try {
          return $apply(callback, receiver, results);
        } finally {
          this.asyncEnd.publish(context);
        }
      });
    };
    args.splice(position, 1, function (this: unknown, ...results: unknown[]) {
      return finish(this, results);
    });
    return this.#trace(context, () => $apply(traced, self, args));
  }
}
