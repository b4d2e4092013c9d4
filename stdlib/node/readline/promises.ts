// node:readline/promises.
import { nextTick } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";
import * as cursor from "./cursor.ts";
import { Interface as Base } from "./interface.ts";

export class Interface extends Base {
  question(query: string, options?: { signal?: AbortSignal }): Promise<string> {
    return new Promise((resolve, reject) => this._ask(query, options?.signal, resolve, reject));
  }
}

export function createInterface(...args: ConstructorParameters<typeof Base>): Interface {
  return new Interface(...args);
}

/** Collects movements of the cursor, to write them at once. */
export class Readline {
  readonly #stream: cursor.Output;
  readonly #recorder: cursor.Output;
  #pending = "";

  constructor(stream: cursor.Output, options?: { autoCommit?: boolean }) {
    this.#stream = stream;
    this.#recorder = {
      write: (text) => {
        if (options?.autoCommit) nextTick(() => stream.write(text));
        else this.#pending += text;
        return true;
      },
    };
  }

  cursorTo(x: int, y?: int): this {
    cursor.cursorTo(this.#recorder, x, y);
    return this;
  }

  moveCursor(dx: int, dy: int): this {
    cursor.moveCursor(this.#recorder, dx, dy);
    return this;
  }

  clearLine(direction: int): this {
    cursor.clearLine(this.#recorder, direction);
    return this;
  }

  clearScreenDown(): this {
    cursor.clearScreenDown(this.#recorder);
    return this;
  }

  commit(): Promise<unknown> {
    const text = this.#pending;
    this.#pending = "";
    return new Promise((resolve) => this.#stream.write(text, resolve));
  }

  rollback(): this {
    this.#pending = "";
    return this;
  }
}

export default { Interface, Readline, createInterface };
