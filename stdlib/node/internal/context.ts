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
