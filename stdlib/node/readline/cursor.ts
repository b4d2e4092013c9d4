// Moving a terminal's cursor, and erasing.
import { requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { invalidValue, typeError } from "../internal/errors.ts";

export interface Output {
  isTTY?: boolean;
  columns?: int;
  write(text: string, callback?: unknown): boolean;
}

type Target = Output | null | undefined;

function send(stream: Target, text: string, callback: unknown): boolean {
  if (callback !== undefined) requireFunction(callback, "callback");
  if (stream && text !== "") return stream.write(text, callback);
  if (callback) nextTick(callback, null);
  return true;
}

export function cursorTo(stream: Target, x: int, y?: unknown, callback?: unknown): boolean {
  if (typeof y === "function") [y, callback] = [undefined, y];
  if (Number.isNaN(x) || Number.isNaN(y)) throw invalidValue(Number.isNaN(x) ? "x" : "y", NaN);
  if (typeof x === "number")
    return send(stream, typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`, callback);
  if (typeof y !== "number") return send(stream, "", callback);
  throw typeError("ERR_INVALID_CURSOR_POS", "Cannot set cursor row without setting its column");
}

export function moveCursor(stream: Target, dx: int, dy: int, callback?: unknown): boolean {
  const across = dx < 0 ? `\x1b[${-dx}D` : dx > 0 ? `\x1b[${dx}C` : "";
  return send(stream, across + (dy < 0 ? `\x1b[${-dy}A` : dy > 0 ? `\x1b[${dy}B` : ""), callback);
}

export function clearLine(stream: Target, direction: int, callback?: unknown): boolean {
  return send(stream, `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, callback);
}

export function clearScreenDown(stream: Target, callback?: unknown): boolean {
  return send(stream, "\x1b[0J", callback);
}
