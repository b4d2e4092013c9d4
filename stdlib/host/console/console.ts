// The global `console`.
import { Attr } from "../../../layout/kinds.ts";
import { createMap, mapGet } from "../../es/collection/map.ts";
import { captureStackTrace } from "../../es/error/stack.ts";
import { lazyPart } from "../../es/module/parts.ts";
import { isArray, isObject } from "../../es/operations.ts";
import { symbolToStringTag } from "../../es/symbol/well-known.ts";
import { publishers } from "../channels.ts";
import { invalidType } from "../errors.ts";
import { formatList } from "../inspect/format.ts";
import { inspect } from "../inspect/inspect.ts";
import { now } from "../performance.ts";
import { showsOnTerminal, standardStream, wantsColors, writeStandard } from "../process/stdio.ts";
import { emitWarning } from "../process/warnings.ts";
import { appendAll, from, indentLines } from "../text.ts";
import { formatTable } from "./table.ts";

export enum Output {
  Normal = 1,
  Error = 2,
}

/** What differs between the global console and one that `new Console` made. */
export interface ConsoleState {
  readonly console: object;
  readonly groupStep: string;
  counts: object | undefined;
  startTimes: object | undefined;
  indentation: string;
  write(output: Output, text: string): void;
  isTerminal(output: Output): boolean;
  inspectOptions(output: Output): { colors?: boolean } | undefined;
}

export const kConsoleState = $newSymbol("kConsoleState", false);

/** What the program has assigned to `_stdout` and `_stderr`, by `Output`. */
let redirections: ({ write(text: string): unknown } | undefined)[] | undefined = undefined;

function redirect(output: Output, stream: unknown): void {
  (redirections ??= [undefined, undefined, undefined])[output] = stream as { write(text: string): unknown };
}

function writeRedirected(output: Output, text: string): void {
  const stream = redirections![output];
  if (stream) stream.write(text);
  else writeStandard(output, text);
}

const globalState: ConsoleState = {
  get console(): object {
    return consoleObject;
  },
  groupStep: "  ",
  counts: undefined,
  startTimes: undefined,
  indentation: "",
  write: (output, text) => (redirections === undefined ? writeStandard(output, text) : writeRedirected(output, text)),
  isTerminal: showsOnTerminal,
  inspectOptions: (output) => (wantsColors(output) ? { colors: true } : undefined),
};

function stateOf(console: unknown): ConsoleState {
  if (console === consoleObject || !isObject(console)) return globalState;
  return (console[kConsoleState] as ConsoleState | undefined) ?? globalState;
}

function writeLine(state: ConsoleState, output: Output, text: string): void {
  const { indentation } = state;
  state.write(output, indentation === "" ? `${text}\n` : `${indentation}${indentLines(text, indentation)}\n`);
}

function formatFor(state: ConsoleState, output: Output, values: unknown[]): string {
  if (values.length === 1 && typeof values[0] === "string") return values[0];
  return formatList(state.inspectOptions(output), values);
}

function print(state: ConsoleState, output: Output, values: unknown[]): void {
  writeLine(state, output, formatFor(state, output, values));
}

function publishAndPrint(console: unknown, method: string, output: Output, values: unknown[]): void {
  publishers.console?.(method, values);
  print(stateOf(console), output, values);
}

/** Calls the method as the program may have replaced it. */
function forward({ console }: ConsoleState, method: "log" | "warn" | "error", values: unknown[]): void {
  $apply((console as Indexable)[method], console, values);
}

function log(this: unknown, ...values: unknown[]): void {
  publishAndPrint(this, "log", Output.Normal, values);
}

function info(this: unknown, ...values: unknown[]): void {
  publishAndPrint(this, "info", Output.Normal, values);
}

function debug(this: unknown, ...values: unknown[]): void {
  publishAndPrint(this, "debug", Output.Normal, values);
}

function warn(this: unknown, ...values: unknown[]): void {
  publishAndPrint(this, "warn", Output.Error, values);
}

function error(this: unknown, ...values: unknown[]): void {
  publishAndPrint(this, "error", Output.Error, values);
}

function dir(this: unknown, value?: unknown, options?: object): void {
  const state = stateOf(this);
  writeLine(
    state,
    Output.Normal,
    inspect(value, { customInspect: false, ...state.inspectOptions(Output.Normal), ...options }),
  );
}

function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${+$numberToFixed(milliseconds, 3)}ms`;
  const seconds = $numberToFixed((milliseconds % 60000) / 1000, 3);
  if (milliseconds < 60000) return `${seconds}s`;
  const minutes = $floor(milliseconds / 60000);
  const paddedSeconds = seconds.length < 6 ? `0${seconds}` : seconds;
  if (minutes < 60) return `${minutes}:${paddedSeconds} (m:ss.mmm)`;
  return `${$floor(minutes / 60)}:${minutes % 60 < 10 ? "0" : ""}${minutes % 60}:${paddedSeconds} (h:mm:ss.mmm)`;
}

function startTimesOf(state: ConsoleState): object {
  return (state.startTimes ??= createMap());
}

function countsOf(state: ConsoleState): object {
  return (state.counts ??= createMap());
}

function time(this: unknown, label: unknown = "default"): void {
  const name = `${label}`;
  const startTimes = startTimesOf(stateOf(this));
  if (mapGet(startTimes, name) === undefined) $mapPut(startTimes, name, now());
  else emitWarning(`Label '${name}' already exists for console.time()`);
}

function logTime(state: ConsoleState, name: string, method: string, values: unknown[]): void {
  const start = mapGet(startTimesOf(state), name) as number | undefined;
  if (start === undefined) emitWarning(`No such label '${name}' for console.${method}()`);
  else forward(state, "log", appendAll<unknown>(["%s: %s", name, formatDuration(now() - start)], values));
}

function timeEnd(this: unknown, label: unknown = "default"): void {
  const name = `${label}`;
  logTime(stateOf(this), name, "timeEnd", []);
  $tableDelete(startTimesOf(stateOf(this)), name);
}

function timeLog(this: unknown, label: unknown = "default", ...values: unknown[]): void {
  logTime(stateOf(this), `${label}`, "timeLog", values);
}

function trace(this: unknown, ...values: unknown[]): void {
  const holder = { name: "Trace", message: formatFor(stateOf(this), Output.Error, values), stack: "" };
  captureStackTrace(holder, trace);
  forward(stateOf(this), "error", [holder.stack]);
}

function assert(this: unknown, condition?: unknown, ...values: unknown[]): void {
  if (condition) return;
  if (typeof values[0] === "string") values[0] = `Assertion failed: ${values[0]}`;
  else values = appendAll<unknown>(["Assertion failed"], values);
  forward(stateOf(this), "warn", values);
}

function clear(this: unknown): void {
  const state = stateOf(this);
  if (state.isTerminal(Output.Normal) && $getVariable("TERM") !== "dumb")
    state.write(Output.Normal, "\x1b[1;1H\x1b[0J");
}

function count(this: unknown, label: unknown = "default"): void {
  const name = `${label}`;
  const counts = countsOf(stateOf(this));
  const total = ((mapGet(counts, name) as int | undefined) ?? 0) + 1;
  $mapPut(counts, name, total);
  forward(stateOf(this), "log", [`${name}: ${total}`]);
}

function countReset(this: unknown, label: unknown = "default"): void {
  if (!$tableDelete(countsOf(stateOf(this)), `${label}`)) emitWarning(`Count for '${label}' does not exist`);
}

function group(this: unknown, ...values: unknown[]): void {
  const state = stateOf(this);
  if (values.length > 0) forward(state, "log", values);
  state.indentation += state.groupStep;
}

function groupEnd(this: unknown): void {
  const state = stateOf(this);
  if (state.indentation !== "") state.indentation = from(state.indentation, state.groupStep.length);
}

function table(this: unknown, data?: unknown, columns?: string[]): void {
  if (columns !== undefined && !isArray(columns)) throw invalidType("properties", "an instance of Array", columns);
  const state = stateOf(this);
  const isTabular = typeof data === "object" && isObject(data);
  forward(state, "log", [isTabular ? formatTable(data, columns, !!state.inspectOptions(Output.Normal)?.colors) : data]);
}

/** These speak only to a debugger, under Node too. */
function notifyDebugger(): void {}

export const consoleObject: object = $builtinObject({
  properties: {
    log: $withAttrs(Attr.Default, log),
    info: $withAttrs(Attr.Default, info),
    debug: $withAttrs(Attr.Default, debug),
    warn: $withAttrs(Attr.Default, warn),
    error: $withAttrs(Attr.Default, error),
    dir: $withAttrs(Attr.Default, dir),
    time: $withAttrs(Attr.Default, time),
    timeEnd: $withAttrs(Attr.Default, timeEnd),
    timeLog: $withAttrs(Attr.Default, timeLog),
    trace: $withAttrs(Attr.Default, trace),
    assert: $withAttrs(Attr.Default, assert),
    clear: $withAttrs(Attr.Default, clear),
    count: $withAttrs(Attr.Default, count),
    countReset: $withAttrs(Attr.Default, countReset),
    group: $withAttrs(Attr.Default, group),
    groupEnd: $withAttrs(Attr.Default, groupEnd),
    table: $withAttrs(Attr.Default, table),
    dirxml: $withAttrs(Attr.Default, log),
    groupCollapsed: $withAttrs(Attr.Default, group),
    profile: $withAttrs(Attr.Default, notifyDebugger),
    profileEnd: $withAttrs(Attr.Default, notifyDebugger),
    timeStamp: $withAttrs(Attr.Default, notifyDebugger),
    get _stdout(): unknown {
      return redirections?.[Output.Normal] ?? standardStream(Output.Normal);
    },
    set _stdout(stream: unknown) {
      redirect(Output.Normal, stream);
    },
    get _stderr(): unknown {
      return redirections?.[Output.Error] ?? standardStream(Output.Error);
    },
    set _stderr(stream: unknown) {
      redirect(Output.Error, stream);
    },
    get Console(): unknown {
      return lazyPart(".Console");
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "console"),
  },
});
