// The global `console`.
import { Attr } from "../../../layout/kinds.ts";
import { createMap, mapGet } from "../../es/collection/map.ts";
import { captureStackTrace } from "../../es/error/stack.ts";
import { isArray, isObject } from "../../es/operations.ts";
import { symbolToStringTag } from "../../es/symbol/well-known.ts";
import { invalidType } from "../errors.ts";
import { formatList } from "../inspect/format.ts";
import { inspect } from "../inspect/inspect.ts";
import { now } from "../performance.ts";
import { showsOnTerminal, wantsColors, writeStandard } from "../process/stdio.ts";
import { emitWarning } from "../process/warnings.ts";
import { appendAll, from, indentLines } from "../text.ts";
import { formatTable } from "./table.ts";

enum Output {
  Normal = 1,
  Error = 2,
}

/** The methods that others call, as the program may have replaced them. */
type Console = Record<"log" | "warn" | "error", Callable>;

const counts = createMap();
const startTimes = createMap();
let indentation = "";

function writeLine(output: Output, text: string): void {
  writeStandard(output, indentation === "" ? `${text}\n` : `${indentation}${indentLines(text, indentation)}\n`);
}

function formatFor(output: Output, values: unknown[]): string {
  if (values.length === 1 && typeof values[0] === "string") return values[0];
  return formatList(wantsColors(output) ? { colors: true } : undefined, values);
}

function forward(method: keyof Console, values: unknown[]): void {
  $apply((consoleObject as Console)[method], consoleObject, values);
}

function log(...values: unknown[]): void {
  writeLine(Output.Normal, formatFor(Output.Normal, values));
}

function info(...values: unknown[]): void {
  writeLine(Output.Normal, formatFor(Output.Normal, values));
}

function debug(...values: unknown[]): void {
  writeLine(Output.Normal, formatFor(Output.Normal, values));
}

function warn(...values: unknown[]): void {
  writeLine(Output.Error, formatFor(Output.Error, values));
}

function error(...values: unknown[]): void {
  writeLine(Output.Error, formatFor(Output.Error, values));
}

function dir(value?: unknown, options?: object): void {
  writeLine(Output.Normal, inspect(value, { customInspect: false, colors: wantsColors(Output.Normal), ...options }));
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

function time(label: unknown = "default"): void {
  const name = `${label}`;
  if (mapGet(startTimes, name) === undefined) $mapPut(startTimes, name, now());
  else emitWarning(`Label '${name}' already exists for console.time()`);
}

function logTime(name: string, method: string, values: unknown[]): void {
  const start = mapGet(startTimes, name) as number | undefined;
  if (start === undefined) emitWarning(`No such label '${name}' for console.${method}()`);
  else forward("log", appendAll<unknown>(["%s: %s", name, formatDuration(now() - start)], values));
}

function timeEnd(label: unknown = "default"): void {
  const name = `${label}`;
  logTime(name, "timeEnd", []);
  $tableDelete(startTimes, name);
}

function timeLog(label: unknown = "default", ...values: unknown[]): void {
  logTime(`${label}`, "timeLog", values);
}

function trace(...values: unknown[]): void {
  const holder = { name: "Trace", message: formatFor(Output.Error, values), stack: "" };
  captureStackTrace(holder, trace);
  forward("error", [holder.stack]);
}

function assert(condition?: unknown, ...values: unknown[]): void {
  if (condition) return;
  if (typeof values[0] !== "string") return forward("warn", appendAll<unknown>(["Assertion failed"], values));
  values[0] = `Assertion failed: ${values[0]}`;
  forward("warn", values);
}

function clear(): void {
  if (showsOnTerminal(Output.Normal) && $getVariable("TERM") !== "dumb")
    writeStandard(Output.Normal, "\x1b[1;1H\x1b[0J");
}

function count(label: unknown = "default"): void {
  const name = `${label}`;
  const total = ((mapGet(counts, name) as int | undefined) ?? 0) + 1;
  $mapPut(counts, name, total);
  forward("log", [`${name}: ${total}`]);
}

function countReset(label: unknown = "default"): void {
  if (!$tableDelete(counts, `${label}`)) emitWarning(`Count for '${label}' does not exist`);
}

function group(...values: unknown[]): void {
  if (values.length > 0) forward("log", values);
  indentation += "  ";
}

function groupEnd(): void {
  indentation = from(indentation, 2);
}

function table(data?: unknown, columns?: string[]): void {
  if (columns !== undefined && !isArray(columns)) throw invalidType("properties", "an instance of Array", columns);
  const isTabular = typeof data === "object" && isObject(data);
  forward("log", [isTabular ? formatTable(data, columns, wantsColors(Output.Normal)) : data]);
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
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "console"),
  },
});
