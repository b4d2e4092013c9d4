// node:console, and the class Console.
import { type ConsoleState, consoleObject, kConsoleState, Output } from "../host/console/console.ts";
import { invalidValue, typeError } from "./internal/errors.ts";
import { showsColors } from "./util/style.ts";

interface Stream {
  isTTY?: boolean;
  write(text: string): unknown;
}

interface Options {
  stdout: Stream;
  stderr?: Stream;
  colorMode?: boolean | "auto";
  inspectOptions?: object;
  groupIndentation?: int;
}

const globalConsole = consoleObject as Record<string, Callable>;
const methods = Object.entries(globalConsole);

function requireWritable(stream: Stream | undefined, name: string): void {
  if (typeof stream?.write !== "function")
    throw typeError("ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
}

function stateFor(console: object, options: Options): ConsoleState {
  const { stdout, stderr = stdout, colorMode = "auto", inspectOptions, groupIndentation = 2 } = options;
  requireWritable(stdout, "stdout");
  requireWritable(stderr, "stderr");
  if (colorMode !== "auto" && typeof colorMode !== "boolean")
    throw invalidValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  const streamFor = (output: Output): Stream => (output === Output.Normal ? stdout : stderr);
  return {
    console,
    counts: undefined,
    startTimes: undefined,
    indentation: "",
    groupStep: " ".repeat(groupIndentation),
    write: (output, text) => void streamFor(output).write(text),
    isTerminal: (output) => !!streamFor(output).isTTY,
    inspectOptions: (output) => ({
      colors: colorMode === "auto" ? showsColors(streamFor(output)) : colorMode,
      ...inspectOptions,
    }),
  };
}

export function Console(this: unknown, options: Options | Stream, stderr?: Stream): object {
  const console = (new.target ? this : Object.create(Console.prototype)) as Record<string, Callable>;
  const isStream = !options || typeof (options as Stream).write === "function";
  const value = stateFor(console, isStream ? { stdout: options as Stream, stderr } : (options as Options));
  Object.defineProperty(console, kConsoleState, { value });
  for (const [name] of methods) console[name] = console[name].bind(console);
  return console;
}

Object.assign(Console.prototype, Object.fromEntries(methods));
Object.setPrototypeOf(consoleObject, Object.create(Console.prototype));
Object.defineProperty(consoleObject, "Console", {
  value: Console,
  writable: true,
  enumerable: true,
  configurable: true,
});

export const { log, info, debug, warn, error, dir, time, timeEnd, timeLog, trace, assert, clear, count } =
  globalConsole;
export const { countReset, group, groupEnd, table, dirxml, groupCollapsed, profile, profileEnd, timeStamp } =
  globalConsole;

export default consoleObject;
