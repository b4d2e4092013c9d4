// Five channels that together follow a call from its start to its result.
import { requireFunction } from "../../host/errors.ts";
import type { Channel } from "./channel.ts";
import { ChannelGroup } from "./group.ts";

const EVENTS = ["start", "end", "asyncStart", "asyncEnd", "error"] as const;

interface Context {
  result?: unknown;
  error?: unknown;
}

export class TracingChannel extends ChannelGroup<(typeof EVENTS)[number]> {
  declare readonly start: Channel;
  declare readonly end: Channel;
  declare readonly asyncStart: Channel;
  declare readonly asyncEnd: Channel;
  declare readonly error: Channel;

  constructor(given: unknown) {
    super(EVENTS, given);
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
