// The arguments of `test`, `suite` and the hooks.
import { invalidType, notImplemented, outOfRange } from "../../host/errors.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { requireAbortSignal, requireIntegerIn, requireNumber } from "../internal/errors.ts";
import type { Place } from "./events.ts";

export type HookKind = "before" | "after" | "beforeEach" | "afterEach";

export interface Limits {
  timeout?: number;
  signal?: AbortSignal;
}

export interface TestOptions extends Limits {
  concurrency?: number | boolean;
  expectFailure?: boolean | string;
  only?: boolean;
  plan?: int;
  skip?: boolean | string;
  todo?: boolean | string;
}

export interface Declaration {
  readonly name: string;
  readonly options: TestOptions;
  readonly body: Callable | undefined;
  readonly place: Place;
}

const MAX_TIMEOUT = 2 ** 31 - 1;

export function checkLimits({ timeout, signal }: Limits): void {
  requireAbortSignal(signal, "options.signal");
  if (timeout === undefined || timeout === null || timeout === Infinity) return;
  requireNumber(timeout, "options.timeout");
  if (!(timeout >= 0 && timeout <= MAX_TIMEOUT))
    throw outOfRange("options.timeout", `>= 0 && <= ${MAX_TIMEOUT}`, timeout);
}

function checkOptions(options: TestOptions): void {
  const concurrency = options.concurrency ?? false;
  if (typeof concurrency === "number") requireIntegerIn(concurrency, "options.concurrency", 1, 2 ** 32 - 1);
  else if (typeof concurrency !== "boolean")
    throw invalidType("options.concurrency", "one of type boolean or number", concurrency);
  if (options.plan !== undefined) requireIntegerIn(options.plan, "options.plan", 0, 2 ** 32 - 1);
  if ((options as Indexable).tags !== undefined) throw notImplemented('The option "tags" of a test');
  if (options.expectFailure && !["boolean", "string"].includes(typeof options.expectFailure))
    throw notImplemented('Matching the error in the option "expectFailure" of a test');
  checkLimits(options);
}

/** The library's own frames are hidden, so the first is the program's. */
function callerPlace(): Place {
  const [position] = $tracePositions($captureTrace(1, undefined));
  if (position === undefined) return {};
  const file = $positionPath(position).replace(/^file:\/\//, "");
  return { line: $positionLine(position, false), column: $positionColumn(position, false), file };
}

/** Each of the name, the options and the body may be left out. */
export function readDeclaration(args: unknown[], overrides: TestOptions): Declaration {
  const body = args.find((arg) => typeof arg === "function") as Callable | undefined;
  const options = { ...(args.find((arg) => typeof arg === "object") as object | undefined), ...overrides };
  checkOptions(options);
  return {
    name: (typeof args[0] === "string" && args[0]) || body?.name || "<anonymous>",
    options,
    body,
    place: callerPlace(),
  };
}
