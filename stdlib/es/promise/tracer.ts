// Where node:async_hooks hears of what is scheduled. Until it starts, each of these places costs one test.
import { asyncContext, type Job } from "./jobs.ts";

export interface Tracer {
  /** Gives what stands in for the async context, which only `run` and `end` can read. A number is a descriptor. */
  begin(type: string | int, resource: object | undefined): unknown;
  run(callback: unknown, self: unknown, args: readonly unknown[], context: unknown): void;
  end(context: unknown): void;
  /** Tells now of what has ended, since the loop may not turn again. */
  reportEnds(): void;
  /** The next promise to be made is derived from this one. */
  follow(promise: object, awaitingJob?: Job): void;
  /** For a promise of a subclass. */
  observe(promise: object): void;
}

export let tracer: Tracer | undefined = undefined;

export function setTracer(given: Tracer): void {
  tracer = given;
}

/** The context for a callback that the event loop will run. `type` is Node's name for what waits. */
export function inheritContext(type: string | int, resource?: object): unknown {
  return tracer === undefined ? asyncContext : tracer.begin(type, resource);
}
