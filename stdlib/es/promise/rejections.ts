// HostPromiseRejectionTracker: keeps what the host will look at once the microtasks have run.
import { asyncContext } from "./jobs.ts";

export interface Rejection {
  readonly promise: object;
  readonly context: unknown;
}

let rejections: Rejection[] | undefined = undefined;
let handledLate: object[] | undefined = undefined;

export function trackRejection(promise: object): void {
  $append((rejections ??= []), { promise, context: asyncContext });
}

export function trackLateHandler(promise: object): void {
  $append((handledLate ??= []), promise);
}

export function hasTrackedRejections(): boolean {
  return rejections !== undefined || handledLate !== undefined;
}

/** The promises that were rejected with no handler since the last call. Some may have one by now. */
export function takeRejections(): Rejection[] {
  const taken = rejections ?? [];
  rejections = undefined;
  return taken;
}

/** The promises that got a handler after they were reported. */
export function takeHandledLate(): object[] {
  const taken = handledLate ?? [];
  handledLate = undefined;
  return taken;
}
