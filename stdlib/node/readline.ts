// node:readline.
import type { AbortSignal } from "../web/abort.ts";
import { clearLine, clearScreenDown, cursorTo, moveCursor } from "./readline/cursor.ts";
import { Interface as Base } from "./readline/interface.ts";
import { emitKeypressEvents } from "./readline/keys.ts";
import { PROMISIFIED } from "./util/promisified.ts";
import promises from "./readline/promises.ts";

export { clearLine, clearScreenDown, cursorTo, emitKeypressEvents, moveCursor, promises };

type Answer = (line: string) => void;

export class Interface extends Base {
  /** A question that is aborted just goes unanswered. */
  question(query: string, options: { signal?: AbortSignal } | Answer, callback?: Answer): void {
    if (typeof options === "function") [options, callback] = [{}, options];
    if (typeof callback === "function") this._ask(query, options?.signal, callback, () => {});
  }
}

Object.defineProperty(Interface.prototype.question, PROMISIFIED, {
  value: promises.Interface.prototype.question,
});

export function createInterface(...args: ConstructorParameters<typeof Base>): Interface {
  return new Interface(...args);
}

export default {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface,
  cursorTo,
  emitKeypressEvents,
  moveCursor,
  promises,
};
