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
export const ESCAPE_TIMEOUT = 500;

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
const KEY = /\x1b{1,2}(\[\[?|O)(\d*)(?:;(\d+))?([^\d;[])|\x1b{0,2}[^]/uy;
const UNFINISHED = /\x1b{1,2}(?:(?:\[\[?|O)[\d;]*)?$/y;

function nameOfLetter(opener: string, letter: string): string | undefined {
  // The Linux console has five function keys of its own, and rxvt gives lower case for an arrow with a modifier.
  if (opener === "[[") return /[A-E]/.test(letter) ? `f${"ABCDE".indexOf(letter) + 1}` : undefined;
  return SEQUENCE_KEYS[/[a-e]/.test(letter) ? letter.toUpperCase() : letter];
}

/** Before a letter, a lone digit is the modifier. */
function readSequence([sequence, opener, number, modifier, last]: RegExpExecArray): Key {
  const isNumbered = "~^$".includes(last) || number.length > 1;
  const name = !isNumbered ? nameOfLetter(opener, last) : "~^$".includes(last) ? SEQUENCE_KEYS[number] : undefined;
  const bits = Number(modifier ?? (isNumbered ? 1 : number || 1)) - 1;
  const isLower = name !== undefined && /[a-e]/.test(last);
  return {
    sequence,
    name: name ?? "undefined",
    ctrl: !!(bits & 4) || last === "^" || (isLower && opener === "O"),
    meta: !!(bits & 10),
    shift: !!(bits & 1) || last === "$" || last === "Z" || (isLower && opener === "["),
    code: opener + (isNumbered ? number : "") + last,
  };
}

function readKey(match: RegExpExecArray): Key {
  const [sequence, opener] = match;
  if (opener !== undefined) return readSequence(match);
  const key = {
    sequence,
    name: undefined as string | undefined,
    ctrl: false,
    meta: sequence[0] === ESCAPE,
    shift: false,
  };
  const character = sequence.replace(/^\x1b+/, "") || ESCAPE;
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

  const waitForRest = (start: string): void => {
    unfinished = start;
    timer = setTimeout(() => emitKeys("", false), options.escapeCodeTimeout ?? ESCAPE_TIMEOUT);
  };
  const emitKeys = (fresh: string, mayWait: boolean): void => {
    const text = unfinished + fresh;
    unfinished = "";
    for (let at = 0; at < text.length;) {
      KEY.lastIndex = UNFINISHED.lastIndex = at;
      if (mayWait && UNFINISHED.test(text)) return waitForRest(text.slice(at));
      const key = readKey(KEY.exec(text)!);
      at += key.sequence!.length;
      stream.emit("keypress", key.sequence![0] === ESCAPE ? undefined : key.sequence, key);
    }
  };
  const onData = (chunk: Uint8Array | string): void => {
    if (stream.listenerCount("keypress") === 0) return void stream.off("data", onData).on("newListener", onNewListener);
    timer?.close();
    emitKeys(decoder.write(chunk), true);
  };
  const onNewListener = (type: unknown): void => {
    if (type === "keypress") stream.off("newListener", onNewListener).on("data", onData);
  };

  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}
