// Random values, from the kernel's generator.
import { errnoError, invalidType, outOfRange, requireFunction } from "../../host/errors.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { bytesOf, partOf } from "../buffer/bytes.ts";
import { requireBoolean, requireNumber, requireObject } from "../internal/errors.ts";

const MAX_SIZE = 2 ** 31 - 1;
const INT_BYTES = 6;
const INT_LIMIT = 256 ** INT_BYTES;

/** Small values share one system call. */
const pool = new Uint8Array(1024);
let poolUsed = pool.length;

function fill(bytes: Uint8Array): void {
  const result = $fillRandom(bytes);
  if (result < 0) throw errnoError(-result, "getrandom");
}

function takeFromPool(count: int): Uint8Array {
  if (poolUsed + count > pool.length) {
    fill(pool);
    poolUsed = 0;
  }
  return pool.subarray(poolUsed, (poolUsed += count));
}

/** `value` counts elements of `unit` bytes, and the result counts bytes. */
function byteCount(value: unknown, name: string, unit: int, max: int): int {
  requireNumber(value, name);
  const count = value * unit;
  if (!(count >= 0 && count <= max)) throw outOfRange(name, `>= 0 && <= ${max}`, count);
  return Math.trunc(count);
}

export function randomFillSync<Target>(target: Target, offset: unknown = 0, size?: unknown): Target {
  const bytes = bytesOf(target);
  if (bytes === undefined) throw invalidType("buf", "an instance of ArrayBuffer or ArrayBufferView", target);
  const unit = (target as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
  const from = byteCount(offset, "offset", unit, bytes.length);
  const to = size === undefined ? bytes.length : from + byteCount(size, "size", unit, MAX_SIZE);
  if (to > bytes.length) throw outOfRange("size + offset", `<= ${bytes.length}`, to);
  fill(partOf(bytes, from, to));
  return target;
}

export function randomFill(target: unknown, ...rest: unknown[]): void {
  const callback = rest.pop();
  requireFunction(callback, "callback");
  setImmediate(callback, null, randomFillSync(target, rest[0], rest[1]));
}

export function randomBytes(size: unknown, callback?: unknown): Buffer | undefined {
  const buffer = allocate(byteCount(size, "size", 1, MAX_SIZE));
  if (callback === undefined) return randomFillSync(buffer);
  randomFill(buffer, callback);
  return undefined;
}

function requireSafeInteger(value: unknown, name: string): asserts value is number {
  if (!Number.isSafeInteger(value)) throw invalidType(name, "a safe integer", value);
}

export function randomInt(min: unknown, max?: unknown, callback?: unknown): number | undefined {
  if (max === undefined || typeof max === "function") return randomInt(0, min ?? null, max);
  if (callback !== undefined) requireFunction(callback, "callback");
  requireSafeInteger(min, "min");
  requireSafeInteger(max, "max");
  if (max <= min) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= INT_LIMIT) throw outOfRange("max - min", `<= ${INT_LIMIT - 1}`, range);
  // Draws from the last, incomplete multiple of the range would favour the low results.
  let draw: number;
  do draw = takeFromPool(INT_BYTES).reduce((sum, byte) => sum * 256 + byte, 0);
  while (draw >= INT_LIMIT - (INT_LIMIT % range));
  if (callback === undefined) return min + (draw % range);
  nextTick(callback, undefined, min + (draw % range));
  return undefined;
}

/** RFC 9562. */
function formatUuid(bytes: Uint8Array, version: int): string {
  bytes[6] = (bytes[6] & 0x0f) | (version << 4);
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = $decodeHex(bytes, 0, 16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

function uuidBytes(options: unknown = {}): Uint8Array {
  requireObject(options, "options");
  const { disableEntropyCache = false } = options as Indexable;
  requireBoolean(disableEntropyCache, "options.disableEntropyCache");
  return disableEntropyCache ? randomFillSync(new Uint8Array(16)) : takeFromPool(16);
}

export function randomUUID(options?: unknown): string {
  return formatUuid(uuidBytes(options), 4);
}

/** It starts with the time, in six bytes. */
export function randomUUIDv7(options?: unknown): string {
  const bytes = uuidBytes(options);
  $encodeHex(bytes, 0, 6, Date.now().toString(16).padStart(12, "0"));
  return formatUuid(bytes, 7);
}
