// Whether a socket tries each of a host's addresses, and how long it waits for one before the next.
import { integerIn, requireBoolean } from "../internal/errors.ts";

export const MIN_ATTEMPT_MILLISECONDS = 10;

let triesAll = true;
let attemptMilliseconds = 500;

export function getDefaultAutoSelectFamily(): boolean {
  return triesAll;
}

export function setDefaultAutoSelectFamily(value: unknown): void {
  requireBoolean(value, "value");
  triesAll = value;
}

export function getDefaultAutoSelectFamilyAttemptTimeout(): int {
  return attemptMilliseconds;
}

export function setDefaultAutoSelectFamilyAttemptTimeout(value: unknown): void {
  attemptMilliseconds = Math.max(MIN_ATTEMPT_MILLISECONDS, integerIn(value, "value", 1, 2 ** 31 - 1));
}
