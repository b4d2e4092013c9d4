// REPLServer: gathers lines into inputs, evaluates each, and prints the result.
import { requireFunction } from "../../host/errors.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { processObject } from "../../host/process/process.ts";
import { AsyncLocalStorage } from "../async_hooks/storage.ts";
import type { EventEmitter } from "../events.ts";
import { plainError, typeError } from "../internal/errors.ts";
import { addUncaughtExceptionCaptureCallback } from "../process/methods.ts";
import { Interface } from "../readline.ts";
import { commonPrefix, type Completion } from "../readline/editor.ts";
import type { Key } from "../readline/keys.ts";
import { type Command, standardCommands } from "./commands.ts";
import { complete } from "./completion.ts";
import { createReplContext } from "./context.ts";
import { describeUncaught } from "./errors.ts";
import { evaluate, type Evaluator, Recoverable, REPL_MODE_SLOPPY } from "./evaluate.ts";
import { type HistoryOptions, keepHistory } from "./history.ts";
import { type Options, readOptions } from "./options.ts";

const host = processObject as EventEmitter & { domain?: EventEmitter };
/** Holds the REPL whose input started the running code. */
const owners = new AsyncLocalStorage();
let inputCount = 0;

addUncaughtExceptionCaptureCallback((error: unknown) =>
  (owners.getStore() as REPLServer | undefined)?._handleError(error),
);

function refuseHandler(type: string): void {
  if (type === "uncaughtException" && owners.getStore())
    throw typeError("ERR_INVALID_REPL_INPUT", "Listeners for `uncaughtException` cannot be used in the REPL");
}

export function writer(value: unknown): string {
  return inspect(value, writer.options);
}
writer.options = { showProxy: true, colors: false, breakLength: 80 };

export class REPLServer extends Interface {
  readonly useColors: boolean;
  readonly useGlobal: boolean;
  ignoreUndefined: boolean;
  replMode: symbol;
  eval: Evaluator;
  writer: (value: unknown) => string;
  commands: Record<string, Command | undefined>;
  context!: object;
  lines: string[] = [];
  editorMode = false;
  /** The values of `_` and `_error`, which follow the results until the user assigns them. */
  last: unknown = undefined;
  lastError: unknown = undefined;
  underscoreAssigned = false;
  underscoreErrAssigned = false;
  readonly #errorHandler: Options["handleError"];
  #mainPrompt: string;
  /** The lines of an input that is not yet whole. */
  #buffered = "";
  /** What has come while an input awaits. */
  #held: (() => void)[] | undefined = undefined;
  #wasInterrupted = false;

  constructor(...args: unknown[]) {
    const options = readOptions(args);
    super(options);
    this.useColors = !!options.useColors;
    this.useGlobal = !!options.useGlobal;
    this.ignoreUndefined = !!options.ignoreUndefined;
    this.replMode = options.replMode ?? REPL_MODE_SLOPPY;
    const evaluator = options.eval ?? ((...given) => evaluate(this, ...given));
    this.eval = (...given) => void owners.run(this, () => evaluator.apply(this, given));
    this.writer = options.writer ?? writer;
    if (!options.writer) writer.options.colors = this.useColors;
    this.completer ??= (line, callback) => this.#complete(line, callback!) as never;
    this.commands = Object.assign(Object.create(null), standardCommands(this));
    this.#errorHandler = options.handleError;
    this.#mainPrompt = this.getPrompt();
    this.resetContext();
    host.prependListener("newListener", refuseHandler);
    this.once("exit", () => host.removeListener("newListener", refuseHandler));
    this.on("close", () => this.#inTurn(() => this.emit("exit")));
    this.on("SIGINT", () => this.#onInterrupt());
    this.on("line", (line) => this.#inTurn(() => this.#onLine(line ?? "")));
    this.displayPrompt();
  }

  #inTurn(action: () => void): void {
    if (this.#held) this.#held.push(action);
    else action();
  }

  _holdInput(until: Promise<void>): void {
    const held = (this.#held = []);
    until.finally(() => {
      this.#held = undefined;
      for (const action of held) this.#inTurn(action);
    });
  }

  #onLine(line: string): void {
    this.#wasInterrupted = false;
    if (this.editorMode) {
      this.#buffered += `${line}\n`;
      return void this.lines.push(line);
    }
    const [, keyword, rest] = /^\s*\.([^\s.\d]\S*)\s*(.*?)\s*$/.exec(line) ?? [];
    const command = this.commands[keyword];
    if (command) return command.action.call(this, rest);
    if (keyword && this.#buffered === "") {
      this.output!.write("Invalid REPL keyword\n");
      return this.displayPrompt();
    }
    const finish = (error?: unknown, ...result: unknown[]): void => this.#finish(line, error, result);
    this.eval(`${this.#buffered}${line}\n`, this.context, `REPL${++inputCount}`, finish);
  }

  #finish(line: string, error: unknown, result: unknown[]): void {
    this.lines.push(line);
    if (error && !(error instanceof Recoverable)) return void this._handleError(error);
    this.#buffered = error ? `${this.#buffered}${line}\n` : "";
    if (!error && result.length > 0 && !(this.ignoreUndefined && result[0] === undefined)) {
      if (!this.underscoreAssigned) this.last = result[0];
      this.output!.write(`${this.writer(result[0])}\n`);
    }
    this.displayPrompt();
  }

  /** For what the input itself threw, which a domain that it entered gets first. */
  _fail(error: unknown): void {
    if (host.domain?.listenerCount("error")) host.domain.emit("error", error);
    else this._handleError(error);
  }

  /** Gives false if the program's handler leaves the error to the process. */
  _handleError(error: unknown): boolean {
    const verdict = this.#errorHandler ? this.#errorHandler(error) : "print";
    if (verdict === "ignore" || verdict === "unhandled") return verdict === "ignore";
    if (verdict !== "print") {
      const expected = 'External REPL error handler must return either "ignore", "print", or "unhandled"';
      throw plainError("ERR_INVALID_STATE", `Invalid state: ${expected}, but received: ${verdict}`);
    }
    if (!this.underscoreErrAssigned) this.lastError = error;
    this.output!.write(describeUncaught(error, (value) => this.writer(value), writer.options.breakLength));
    this.clearBufferedCommand();
    this.displayPrompt();
    return true;
  }

  #onInterrupt(): void {
    const isIdle = this.line === "" && this.#buffered === "";
    this.clearLine();
    this._setEditorMode(false);
    if (isIdle && this.#wasInterrupted) return this.close();
    if (isIdle) this.output!.write("(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n");
    this.#wasInterrupted = isIdle;
    this.clearBufferedCommand();
    this.displayPrompt();
  }

  _setEditorMode(isOn: boolean): void {
    this.editorMode = isOn;
    super.setPrompt(isOn ? "" : this.#mainPrompt);
  }

  override _ttyWrite(text: string | undefined, key: Key = {}): void {
    const isEnd = key.ctrl && key.name === "d";
    if (isEnd && this.editorMode) {
      this._setEditorMode(false);
      return super._ttyWrite(text, { name: "return" });
    }
    if (isEnd && this.line === "") this.clearLine();
    if (!this.editorMode || (key.name !== "up" && key.name !== "down")) super._ttyWrite(text, key);
  }

  /** The editor has no room for a list, so it gets only what the candidates share. */
  #complete(line: string, callback: (error: unknown, found: Completion) => void): void {
    complete(this, line, ([all, stem]) => {
      const candidates = all.filter(Boolean);
      callback(null, [this.editorMode && stem && candidates.length > 0 ? [commonPrefix(candidates)] : all, stem]);
    });
  }

  complete(line: string, callback: (error: unknown, found: Completion) => void): void {
    const found = this.completer!(line, callback);
    if (this.completer!.length < 2) callback(null, found as Completion);
  }

  createContext(): object {
    return createReplContext(this.useGlobal, this.output!);
  }

  #defineResult(name: string, field: "last" | "lastError", flag: "underscoreAssigned" | "underscoreErrAssigned"): void {
    const set = (value: unknown): void => {
      this[field] = value;
      if (!this[flag]) this.output!.write(`Expression assignment to ${name} now disabled.\n`);
      this[flag] = true;
    };
    this[flag] = false;
    Object.defineProperty(this.context, name, { get: () => this[field], set, configurable: true });
  }

  resetContext(): void {
    this.context = this.createContext();
    this.lines = [];
    this.#defineResult("_", "last", "underscoreAssigned");
    this.#defineResult("_error", "lastError", "underscoreErrAssigned");
    this.emit("reset", this.context);
  }

  clearBufferedCommand(): void {
    this.#buffered = "";
  }

  displayPrompt(preserveCursor?: boolean): void {
    if (this.closed) return;
    super.setPrompt(this.#buffered === "" ? this.#mainPrompt : "| ");
    this.prompt(preserveCursor);
  }

  override setPrompt(prompt: string): void {
    super.setPrompt((this.#mainPrompt = prompt));
  }

  defineCommand(keyword: string, command: Command | Command["action"]): void {
    if (typeof command !== "function") requireFunction(command.action, "cmd.action");
    this.commands[keyword] = typeof command === "function" ? { action: command } : command;
  }

  setupHistory(given: HistoryOptions | string = {}, callback?: Callable): void {
    const options = typeof given === "string" ? { filePath: given } : given;
    keepHistory(this, { ...options, onHistoryFileLoaded: callback ?? options.onHistoryFileLoaded });
  }

  override close(): void {
    nextTick(() => super.close());
  }
}
