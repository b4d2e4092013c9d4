// Reads a terminal's input as key presses.
import { setTimeout, type Timeout } from "../../host/loop/timeouts.ts";
import type { EventEmitter } from "../events/emitter.ts";
import { StringDecoder } from "../string_decoder.ts";

export interface Key {
  sequence?: string;
  name?: string;
  ctrl?: boolean;
  meta?: boolean;
  shift?: boolean;
  code?: string;
}

const ESCAPE = "\x1b";
/** How long the rest of a sequence may take, in milliseconds, before the escape key counts alone. */
const ESCAPE_TIMEOUT = 500;

const PLAIN_KEYS: Record<string, string | undefined> = {
  "\r": "return",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  "\x1b": "escape",
  " ": "space",
};

/** By the letter that ends a sequence, or the number before its `~`. */
const SEQUENCE_KEYS: Record<string, string | undefined> = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  E: "clear",
  F: "end",
  H: "home",
  Z: "tab",
  P: "f1",
  Q: "f2",
  R: "f3",
  S: "f4",
  1: "home",
  2: "insert",
  3: "delete",
  4: "end",
  5: "pageup",
  6: "pagedown",
  7: "home",
  8: "end",
  200: "paste-start",
  201: "paste-end",
};
[11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].forEach((code, index) => (SEQUENCE_KEYS[code] = `f${index + 1}`));

// oxlint-disable no-control-regex -- they are the subject
const KEY = /\x1b{1,2}([[O])(\d*)(?:;(\d+))?([^\d;])|\x1b?[^]/uy;
const UNFINISHED = /\x1b(?:[[O][\d;]*)?$/;

function readKey([sequence, opener, number, modifier, last]: RegExpExecArray): Key {
  const key = { sequence, name: undefined as string | undefined, ctrl: false, meta: false, shift: false };
  if (opener !== undefined) {
    const bits = Number(modifier ?? 1) - 1;
    const [code, name] =
      last === "~" ? [`${opener}${number}~`, SEQUENCE_KEYS[number]] : [opener + last, SEQUENCE_KEYS[last]];
    return {
      sequence,
      name: name ?? "undefined",
      ctrl: !!(bits & 4),
      meta: !!(bits & 10),
      shift: !!(bits & 1) || last === "Z",
      code,
    };
  }
  key.meta = sequence[0] === ESCAPE;
  const character = key.meta ? sequence.slice(1) || ESCAPE : sequence;
  if (PLAIN_KEYS[character]) return { ...key, name: PLAIN_KEYS[character] };
  if (character <= "\x1a") return { ...key, name: String.fromCharCode(character.charCodeAt(0) + 0x60), ctrl: true };
  return /[\da-z]/i.test(character) ? { ...key, name: character.toLowerCase(), shift: /[A-Z]/.test(character) } : key;
}

const decoded = new WeakSet<object>();

export function emitKeypressEvents(stream: EventEmitter, options: { escapeCodeTimeout?: number } = {}): void {
  if (decoded.has(stream)) return;
  decoded.add(stream);
  const decoder = new StringDecoder();
  let unfinished = "";
  let timer: Timeout | undefined = undefined;

  const emitKeys = (text: string): void => {
    for (let at = 0; at < text.length;) {
      KEY.lastIndex = at;
      const key = readKey(KEY.exec(text)!);
      at += key.sequence!.length;
      stream.emit("keypress", key.sequence![0] === ESCAPE ? undefined : key.sequence, key);
    }
  };
  const flush = (): void => {
    const text = unfinished;
    unfinished = "";
    emitKeys(text);
  };
  const onData = (chunk: Uint8Array | string): void => {
    if (stream.listenerCount("keypress") === 0) return void stream.off("data", onData).on("newListener", onNewListener);
    timer?.close();
    const text = unfinished + decoder.write(chunk);
    unfinished = UNFINISHED.exec(text)?.[0] ?? "";
    if (unfinished !== "") timer = setTimeout(flush, options.escapeCodeTimeout ?? ESCAPE_TIMEOUT);
    emitKeys(text.slice(0, text.length - unfinished.length));
  };
  const onNewListener = (type: unknown): void => {
    if (type === "keypress") stream.off("newListener", onNewListener).on("data", onData);
  };

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}
