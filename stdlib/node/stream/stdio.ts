// Makes process.stdout and process.stderr real streams, in a program that has streams anyway.
import { OutputPrototype, type StandardStream, TerminalPrototype, upgradeStreams } from "../../host/process/stdio.ts";
import type { Callback } from "./types.ts";
import { Writable } from "./writable.ts";

type Output = StandardStream & Writable & { _undestroy(): void };

const writeDirectly = (OutputPrototype as StandardStream).write;
const base = Writable.prototype;

const methods = {
  __proto__: base,
  _isStdio: true,
  /** Writing never has to wait, so there is usually nothing for the stream to keep track of. */
  write(this: Output, chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
    const { corked, ending, defaultEncoding } = this._writableState;
    const isPlain = (typeof chunk === "string" || chunk instanceof Uint8Array) && typeof encoding !== "string";
    const write = isPlain && !corked && !ending && defaultEncoding === "utf8" ? writeDirectly : base.write;
    return write.call(this, chunk, encoding, callback);
  },
  _write(this: Output, chunk: Uint8Array, _encoding: string, callback: Callback): void {
    writeDirectly.call(this, chunk);
    callback();
  },
  /** The descriptor stays open, and the stream usable. */
  _destroy(this: Output, error: Error | null, callback: Callback): void {
    callback(error);
    this._undestroy();
  },
};

upgradeStreams((output) => {
  const terminal = output.isTTY && Object.getOwnPropertyDescriptors(TerminalPrototype);
  Writable.call(Object.setPrototypeOf(output, terminal ? Object.create(methods, terminal) : methods));
});
