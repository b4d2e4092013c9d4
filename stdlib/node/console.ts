// node:console, and the class Console.
import { type ConsoleState, consoleObject, kConsoleState, Output } from "../host/console/console.ts";
import { invalidValue, requireIntegerIn, requireObject, typeError } from "./internal/errors.ts";
import { showsColors } from "./util/style.ts";

interface Stream {
  isTTY?: boolean;
  write(text: string, callback?: (error?: unknown) => void): unknown;
  once?(type: string, listener: () => void): unknown;
  removeListener?(type: string, listener: () => void): unknown;
  listenerCount?(type: string): int;
  _writableState?: { errorEmitted: boolean };
}

type InspectOptions = { colors?: boolean };

interface Options {
  stdout: Stream;
  stderr?: Stream;
  ignoreErrors?: boolean;
  colorMode?: boolean | "auto";
  inspectOptions?: InspectOptions | Map<Stream, InspectOptions>;
  groupIndentation?: int;
}

type Instance = Record<string, Callable> & { _stdout: Stream; _stderr: Stream };

const MAX_INDENTATION = 1000;

const globalConsole = consoleObject as Record<string, Callable>;
const methods = Object.entries(globalConsole);

function requireWritable(stream: Stream | undefined, name: string): void {
  if (typeof stream?.write !== "function")
    throw typeError("ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
}

function ignore(): void {}

/** A failure may be thrown, or emitted now or later. Only a stack overflow gets through. */
function writeIgnoringErrors(stream: Stream, text: string): void {
  const shield = (): unknown => stream.listenerCount?.("error") === 0 && stream.once!("error", ignore);
  try {
    shield();
    stream.write(text, (error) => void (error && !stream._writableState?.errorEmitted && shield()));
  } catch (error) {
    if (error instanceof RangeError && error.message === "Maximum call stack size exceeded") throw error;
  } finally {
    stream.removeListener?.("error", ignore);
  }
}

function checkOptions({ stdout, stderr = stdout, colorMode, inspectOptions, groupIndentation }: Options): void {
  requireWritable(stdout, "stdout");
  requireWritable(stderr, "stderr");
  if (colorMode !== undefined && colorMode !== "auto" && typeof colorMode !== "boolean")
    throw invalidValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  if (groupIndentation !== undefined) requireIntegerIn(groupIndentation, "groupIndentation", 0, MAX_INDENTATION);
  if (inspectOptions === undefined) return;
  requireObject(inspectOptions, "options.inspectOptions");
  const all = inspectOptions instanceof Map ? [...inspectOptions.values()] : [inspectOptions];
  if (colorMode !== undefined && all.some((each) => each.colors !== undefined)) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw typeError("ERR_INCOMPATIBLE_OPTION_PAIR", message);
  }
}

function stateFor(console: Instance, options: Options): ConsoleState {
  const { ignoreErrors = true, colorMode = "auto", inspectOptions, groupIndentation = 2 } = options;
  const streamFor = (output: Output): Stream => (output === Output.Normal ? console._stdout : console._stderr);
  return {
    console,
    counts: undefined,
    startTimes: undefined,
    indentation: "",
    groupStep: " ".repeat(groupIndentation),
    write: (output, text) =>
      ignoreErrors ? writeIgnoringErrors(streamFor(output), text) : void streamFor(output).write(text),
    isTerminal: (output) => !!streamFor(output).isTTY,
    inspectOptions: (output) => ({
      colors: colorMode === "auto" ? showsColors(streamFor(output)) : colorMode,
      ...(inspectOptions instanceof Map ? inspectOptions.get(streamFor(output)) : inspectOptions),
    }),
  };
}

export function Console(this: unknown, given: Options | Stream, stderr?: Stream, ignoreErrors?: boolean): object {
  const console = (new.target ? this : Object.create(Console.prototype)) as Instance;
  const isStream = !given || typeof (given as Stream).write === "function";
  const options = isStream ? { stdout: given as Stream, stderr, ignoreErrors } : (given as Options);
  checkOptions(options);
  Object.defineProperties(console, {
    _stdout: { value: options.stdout, writable: true, configurable: true },
    _stderr: { value: options.stderr ?? options.stdout, writable: true, configurable: true },
    [kConsoleState]: { value: stateFor(console, options) },
  });
  for (const [name] of methods)
    console[name] = Object.defineProperty(console[name].bind(console), "name", { value: name });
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
