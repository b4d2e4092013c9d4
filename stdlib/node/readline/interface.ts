// What the interfaces of node:readline and node:readline/promises share.
import { type Emitter, soleListener } from "../../host/emitter.ts";
import { outOfRange } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { EventEmitter, type Listener } from "../events.ts";
import { addAbortListener, EventIterator } from "../events/wait.ts";
import {
  AbortError,
  invalidValue,
  plainError,
  requireAbortSignal,
  requireArray,
  requireIntegerIn,
  requireNumber,
} from "../internal/errors.ts";
import { StringDecoder } from "../string_decoder.ts";
import type { Output } from "./cursor.ts";
import { type Completion, Editor, type Position } from "./editor.ts";
import { emitKeypressEvents, ESCAPE_TIMEOUT, type Key } from "./keys.ts";
import { LineSplitter, MIN_CRLF_DELAY } from "./lines.ts";

/** The input is paused while more lines than this wait for an async loop. */
const MAX_HELD_LINES = 1024;

interface Input extends EventEmitter {
  pause(): unknown;
  resume(): unknown;
  setRawMode?(isRaw: boolean): unknown;
}

type Completer = (
  line: string,
  callback?: (error: unknown, found: Completion) => void,
) => Completion | Promise<Completion>;

export interface Options {
  input: Input;
  output?: Output & EventEmitter;
  completer?: Completer;
  terminal?: boolean;
  history?: string[];
  historySize?: int;
  removeHistoryDuplicates?: boolean;
  prompt?: string;
  crlfDelay?: number;
  escapeCodeTimeout?: number;
  tabSize?: int;
  signal?: AbortSignal;
}

interface Question {
  readonly answer: (line: string) => void;
  readonly fail: (error: unknown) => void;
  readonly earlierPrompt: string;
  readonly watch: Disposable | undefined;
}

function checkOptions({ completer, escapeCodeTimeout, tabSize, history, historySize, signal }: Options): void {
  if (completer !== undefined && typeof completer !== "function") throw invalidValue("completer", completer);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout))
    throw invalidValue("input.escapeCodeTimeout", escapeCodeTimeout);
  if (tabSize !== undefined) requireIntegerIn(tabSize, "tabSize", 1, 2 ** 32 - 1);
  if (history !== undefined) requireArray(history, "history");
  if (historySize !== undefined) requireNumber(historySize, "historySize");
  if (historySize !== undefined && !(historySize >= 0)) throw outOfRange("historySize", ">= 0", historySize);
  if (signal) requireAbortSignal(signal, "options.signal");
}

export class Interface extends EventEmitter {
  readonly input: Input;
  output: Options["output"];
  completer: Completer | undefined;
  readonly terminal: boolean;
  readonly crlfDelay: number;
  readonly escapeCodeTimeout: number;
  readonly tabSize: int;
  history: string[];
  historySize: int;
  removeHistoryDuplicates: boolean;
  line = "";
  cursor: int = 0;
  paused = false;
  closed = false;
  #prompt: string;
  #question: Question | undefined = undefined;
  #lines: EventIterator<string> | undefined = undefined;
  readonly #decoder = new StringDecoder();
  readonly #splitter: LineSplitter;
  readonly #editor: Editor;

  constructor(input: Options | Input, output?: Options["output"], completer?: Completer, terminal?: boolean) {
    super();
    const options = (input as Options)?.input
      ? (input as Options)
      : { input: input as Input, output, completer, terminal };
    checkOptions(options);
    this.input = options.input;
    this.output = options.output;
    this.completer = options.completer;
    this.terminal = !!(options.terminal ?? options.output?.isTTY);
    this.crlfDelay = Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0);
    this.escapeCodeTimeout = options.escapeCodeTimeout ?? ESCAPE_TIMEOUT;
    this.tabSize = options.tabSize ?? 8;
    this.history = options.history ?? [];
    this.historySize = options.historySize ?? 30;
    this.removeHistoryDuplicates = !!options.removeHistoryDuplicates;
    this.#prompt = options.prompt ?? "> ";
    this.#splitter = new LineSplitter(this.crlfDelay);
    this.#editor = new Editor(this, (line) => this.#deliver(line));
    this.#attach(options);
  }

  #listenUntilClosed(source: EventEmitter | undefined, type: string, listener: Listener): void {
    source?.on(type, listener);
    this.once("close", () => source?.removeListener(type, listener));
  }

  #attach(options: Options): void {
    const { input, signal } = options;
    this.#listenUntilClosed(input, "error", (error) => this.emit("error", error));
    this.#listenUntilClosed(input, "end", () => {
      const rest = this.terminal ? this.line : this.#splitter.partial;
      if (rest !== "") this.emit("line", rest);
      this.close();
    });
    if (this.terminal) {
      emitKeypressEvents(input, options);
      this.#listenUntilClosed(input, "keypress", (text, key) => this._ttyWrite(text, key));
      this.#listenUntilClosed(this.output, "resize", () => this.#editor.redraw());
      input.setRawMode?.(true);
    } else {
      this.#listenUntilClosed(input, "data", (chunk) => this.#receive(this.#decoder.write(chunk)));
    }
    if (signal?.aborted) nextTick(() => this.close());
    else if (signal) this.once("close", addAbortListener(signal, () => this.close())[Symbol.dispose]);
    input.resume();
  }

  #requireOpen(): void {
    if (this.closed) throw plainError("ERR_USE_AFTER_CLOSE", "readline was closed");
  }

  #takeQuestion(): Question | undefined {
    const question = this.#question;
    this.#question = undefined;
    this.#prompt = question?.earlierPrompt ?? this.#prompt;
    question?.watch?.[Symbol.dispose]();
    return question;
  }

  #deliver(line: string): void {
    if (this.#question === undefined) this.emit("line", line);
    else this.#takeQuestion()!.answer(line);
  }

  #receive(text: string): void {
    const lines = this.#splitter.split(text);
    const listener = this.#question === undefined ? soleListener(this, "line") : undefined;
    if (listener !== undefined && listener === this.#lines?.listener) return this.#lines.addAll(lines);
    const count = lines.length;
    let i: int = 0;
    if (listener !== undefined) {
      // The listener may remove itself, add another or ask a question.
      const events = (this as unknown as Emitter)._events!;
      while (i < count && events.line === listener && this.#question === undefined) $call1(listener, this, lines[i++]);
    }
    while (i < count) this.#deliver(lines[i++]);
  }

  /** While one question is open, another only repeats its prompt. */
  protected _ask(
    query: string,
    signal: AbortSignal | undefined,
    answer: Question["answer"],
    fail: Question["fail"],
  ): void {
    requireAbortSignal(signal, "options.signal");
    if (signal?.aborted) return fail(new AbortError(signal.reason));
    this.#requireOpen();
    if (this.#question === undefined) {
      const cancel = (): void => {
        this.#takeQuestion();
        this.#editor.startNewLine();
        fail(new AbortError(signal!.reason));
      };
      this.#question = { answer, fail, earlierPrompt: this.#prompt, watch: signal && addAbortListener(signal, cancel) };
      this.#prompt = query;
    }
    this.prompt();
  }

  _interrupt(keys: string): void {
    this.close();
    this.#takeQuestion()?.fail(Object.assign(new AbortError(), { message: `Aborted with ${keys}` }));
  }

  _complete(line: string, use: (found: Completion) => void): void {
    const finish = (error: unknown, found?: Completion): void =>
      error ? this._writeToOutput(`Tab completion error: ${error}`) : use(found!);
    const result = this.completer!(line, finish);
    if (result instanceof Promise) result.then(use, finish);
    else if (this.completer!.length < 2) use(result);
  }

  /** Each key goes through this, and programs replace it to take keys for themselves. */
  _ttyWrite(text: string | undefined, key?: Key): void {
    this.#editor.press(text, key ?? {});
  }

  _refreshLine(): void {
    this.#editor.redraw();
  }

  /** Programs replace this to hide what is typed. */
  _writeToOutput(text: string): void {
    this.output?.write(text);
  }

  get columns(): number {
    return this.output?.columns || Infinity;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  clearLine(): void {
    this.#editor.startNewLine();
  }

  getCursorPos(): Position {
    return this.#editor.cursorPosition();
  }

  prompt(preserveCursor = false): void {
    if (this.paused) this.resume();
    if (!this.terminal || $getVariable("TERM") === "dumb") return this._writeToOutput(this.#prompt);
    if (!preserveCursor) this.cursor = 0;
    this.#editor.redraw();
  }

  write(data: string | Uint8Array | null, key: Key = {}): void {
    this.#requireOpen();
    this.resume();
    const text = data ? this.#decoder.write(data) : "";
    if (this.terminal) this._ttyWrite(text, key);
    else this.#receive(text);
  }

  pause(): this {
    this.#requireOpen();
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume(): this {
    this.#requireOpen();
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this.input.setRawMode?.(false);
    this.closed = true;
    this.emit("close");
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<string> {
    return (this.#lines ??= new EventIterator(this, "line", { close: ["close"], highWaterMark: MAX_HELD_LINES }, true));
  }
}
