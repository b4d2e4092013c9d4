// Running a callback in the async context of whoever asked for it.
import { asyncContext, setAsyncContext } from "../../es/promise/jobs.ts";

export function runIn(context: unknown, callback: unknown, self: unknown, args: unknown[]): unknown {
  const outer = asyncContext;
  setAsyncContext(context);
  try {
    return $apply(callback, self, args);
  } finally {
    setAsyncContext(outer);
  }
}

/** A function that runs the callback in the context that is current now, whoever calls it. */
export function bindContext<Action extends (...args: never[]) => unknown>(callback: Action): Action {
  const context = asyncContext;
  return function (this: unknown, ...args: unknown[]): unknown {
    return context === asyncContext ? $apply(callback, this, args) : runIn(context, callback, this, args);
  } as unknown as Action;
}
