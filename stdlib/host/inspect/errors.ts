// How `inspect` shows an error: its stack, under the name of its class.
import { Kind } from "../../../layout/kinds.ts";
import { ErrorPrototype, errorToString } from "../../es/error/error.ts";
import { isArray } from "../../es/operations.ts";
import {
  appendAll,
  endsWith,
  from,
  includes,
  indentLines,
  indexOf,
  join,
  removeAt,
  replaceFirst,
  slice,
  spaces,
  split,
  startsWith,
} from "../text.ts";
import { type Names, title } from "./names.ts";
import type { Inspection } from "./options.ts";

const FRAME_START = "\n    at";
/** A shorter run of frames that the cause also has is left as it is. */
const MIN_SHARED_FRAMES = 4;

export function isError(value: unknown): value is Indexable {
  return $kindOf(value) === Kind.Error || $inheritsFrom(value, ErrorPrototype);
}

/** Undefined if a getter throws. */
function read(error: Indexable, key: string): unknown {
  try {
    return error[key];
  } catch {
    return undefined;
  }
}

function stackOf(error: Indexable): string {
  const stack = read(error, "stack");
  if (stack && typeof stack === "string") return stack;
  try {
    return errorToString(error);
  } catch {
    return "[object Error]";
  }
}

/** Drops the properties that the stack already shows, and adds the hidden ones that matter. */
function adjustKeys(inspection: Inspection, error: Indexable, stack: string, keys: (string | symbol)[]): void {
  const shown = inspection.options.showHidden ? [] : ["name", "message", "stack"];
  for (let i = 0; i < shown.length; i++) {
    const at = indexOf(keys, shown[i]);
    const value = at < 0 ? undefined : read(error, shown[i]);
    if (at >= 0 && (typeof value !== "string" || includes(stack, value))) removeAt(keys, at);
  }
  if ($getOwn(error, "cause") >= 0 && indexOf(keys, "cause") < 0) $append(keys, "cause");
  if (isArray(read(error, "errors")) && indexOf(keys, "errors") < 0) $append(keys, "errors");
}

function withClassName(stack: string, name: string, names: Names): string {
  const follower = stack.length > name.length ? stack[name.length] : ":";
  const startsWithName = startsWith(stack, name) && (follower === ":" || follower === "\n");
  if (names.className === null) {
    const first = split(split(stack, "\n")[0], ":")[0];
    return title(names, first || "Error", "") + from(stack, first.length);
  }
  if (!endsWith(name, "Error") || !startsWithName) return stack;
  const heading = title(names, "Error", "");
  return replaceFirst(stack, name, includes(heading, name) ? heading : `${heading} [${name}]`);
}

function elideSharedFrames(inspection: Inspection, frames: string[], cause: Indexable): string[] {
  const causeStack = stackOf(cause);
  const start = $indexOfText(causeStack, FRAME_START, 0);
  const causeFrames = start < 0 ? [] : split(from(causeStack, start + 1), "\n");
  for (let first = 0; first + MIN_SHARED_FRAMES <= frames.length; first++) {
    const at = indexOf(causeFrames, frames[first]);
    let count = 0;
    while (at >= 0 && first + count < frames.length && frames[first + count] === causeFrames[at + count]) count++;
    if (count < MIN_SHARED_FRAMES) continue;
    const kept = slice(frames, 0, first + 1);
    $append(kept, inspection.style(`    ... ${count - 2} lines matching cause stack trace ...`, "undefined"));
    return appendAll(kept, slice(frames, first + count - 1, frames.length));
  }
  return frames;
}

/** It adjusts `keys`. */
export function showError(inspection: Inspection, error: Indexable, names: Names, keys: (string | symbol)[]): string {
  let stack = stackOf(error);
  adjustKeys(inspection, error, stack, keys);
  const name = read(error, "name");
  stack = withClassName(stack, typeof name === "string" ? name : "Error", names);

  // The message may itself hold a stack.
  const message = read(error, "message");
  const messageAt = typeof message === "string" ? $indexOfText(stack, message, 0) : -1;
  const framesAt = $indexOfText(stack, FRAME_START, messageAt > 0 ? messageAt + (message as string).length : 0);
  const cause = read(error, "cause");
  if (framesAt < 0) {
    stack = `[${stack}]`;
  } else if (isError(cause)) {
    const frames = elideSharedFrames(inspection, split(from(stack, framesAt + 1), "\n"), cause);
    stack = $substring(stack, 0, framesAt + 1) + join(frames, "\n");
  }
  return indentLines(stack, spaces(inspection.indentation));
}
