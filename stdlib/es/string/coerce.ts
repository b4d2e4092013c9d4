// The conversions that String.prototype's methods start with.
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isObject, toOffset } from "../operations.ts";
import { symbolMatch } from "../symbol/well-known.ts";

export function requireCoercible(receiver: unknown, method: string): void {
  if (receiver === undefined || receiver === null)
    throw typeError(`String.prototype.${method} called on null or undefined`);
}

function convertReceiver(receiver: unknown, method: string): string {
  requireCoercible(receiver, method);
  return `${receiver}`;
}

export function receiverText(receiver: unknown, method: string): string {
  return typeof receiver === "string" ? receiver : convertReceiver(receiver, method);
}

/** A position clamped to 0…length. */
export function clampPosition(value: unknown, length: int, whenUndefined: int): int {
  if (value === undefined) return whenUndefined;
  const position: int = $isInt(value) ? value : toOffset(value);
  return position <= 0 ? 0 : position < length ? position : length;
}

export function splitLimit(limit: unknown): int {
  return limit === undefined ? 2 ** 32 - 1 : +(limit as number) >>> 0;
}

export function isRegExp(value: unknown): value is Indexable {
  if (!isObject(value)) return false;
  const matcher = value[symbolMatch];
  return matcher === undefined ? $kindOf(value) === Kind.RegExp : !!matcher;
}

function convertNeedle(search: unknown, method: string): string {
  if (isRegExp(search))
    throw typeError(`First argument to String.prototype.${method} must not be a regular expression`);
  return `${search}`;
}

export function needleText(search: unknown, method: string): string {
  return typeof search === "string" ? search : convertNeedle(search, method);
}
