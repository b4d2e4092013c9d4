// A program that starts itself again. `process.execPath` is the program itself, where under Node it takes Node's
// options and then a script.
import { notImplemented } from "../../host/errors.ts";
import { EXEC_ARGV_VARIABLE } from "../../host/process/values.ts";
import { ENTRY_VARIABLE, findEntry } from "../internal/entries.ts";
import { resolve } from "../path/functions.ts";

const OTHER_CODE = /^(?:-[ep]|-pe|--eval(?:=.*)?|--print(?:=.*)?|[^-].*\.[cm]?[jt]s)$/s;
const HEAP_LIMIT = /^--max[-_]old[-_]space[-_]size=(\d+)$/;
/** The program sees these in `process.execArgv`, and heeds those on warnings and snapshots. The others ask for what is so anyway, or tune V8. */
const HARMLESS_OPTION =
  /^--(?:no-warnings|test-update-snapshots|no-deprecation|disable-warning=.*|enable-source-maps|trace-(?:warnings|deprecation|uncaught)|max[-_]semi[-_]space[-_]size=\d+|experimental-(?:strip-types|transform-types|detect-module|require-module|import-meta-resolve|json-modules|modules))$/;

function setVariable(environment: string[], name: string, value: string): void {
  const index = environment.findIndex((pair) => pair.startsWith(`${name}=`));
  environment[index < 0 ? environment.length : index] = `${name}=${value}`;
}

/** Node's options reach a new process as variables. Gives those that it could not honour. */
export function applyNodeOptions(options: string[], set: (name: string, value: string) => void): string[] {
  for (const option of options) {
    const megabytes = HEAP_LIMIT.exec(option)?.[1];
    if (megabytes) set("INGOT_MAX_HEAP", `${megabytes}m`);
  }
  if (options.length > 0) set(EXEC_ARGV_VARIABLE, `${options.join("\n")}\n`);
  return options.filter((option) => !HEAP_LIMIT.test(option) && !HARMLESS_OPTION.test(option));
}

/** Takes Node's options and a script that was compiled in from the arguments. Both go into `environment`. */
export function restartArguments(args: string[], directory: string | undefined, environment: string[]): string[] {
  const entryFor = (arg: string): string | undefined => findEntry(resolve(directory ?? "", arg), arg);
  const ownIndex = args.findIndex(entryFor);
  if (ownIndex < 0 || (ownIndex > 0 && !args[0].startsWith("-"))) {
    const code = args.find((arg) => OTHER_CODE.test(arg) || !arg.startsWith("-"));
    if (code !== undefined && OTHER_CODE.test(code)) throw notImplemented(`Running ${code} through process.execPath`);
    return args;
  }
  const options = args.slice(0, ownIndex).filter((option) => option !== "--");
  const [refused] = applyNodeOptions(options, (name, value) => setVariable(environment, name, value));
  if (refused !== undefined) throw notImplemented(`Giving ${refused} to process.execPath`);
  const entry = entryFor(args[ownIndex])!;
  if (entry !== $programPath()) setVariable(environment, ENTRY_VARIABLE, entry);
  return args.slice(ownIndex + 1);
}

/** Takes the program's own script from a line for the shell, where it follows the executable. */
export function restartLine(line: string): string {
  if (!line.includes($programPath())) return line;
  const quoted = (path: string): string => `["']?${RegExp.escape(path)}["']?`;
  return line.replace(
    new RegExp(`(${quoted($executablePath())})\\s+${quoted($programPath())}(?![^\\s;&|<>)])`, "g"),
    "$1",
  );
}
