// The assertions about values.
import { Kind } from "../../../layout/kinds.ts";
import { invalidType } from "../../host/errors.ts";
import { format } from "../../host/inspect/format.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { missingArguments } from "../internal/errors.ts";
import { isDeepEqual } from "../util/deep-equal.ts";
import { AssertionError, type Failure } from "./error.ts";

/** `given` is the caller's message: an error to throw, a function that makes the text, or a format and its values. */
export function raise(failure: Failure, given: unknown[], describe?: () => string | undefined): never {
  const [first] = given;
  if (first instanceof Error) throw first;
  const message =
    typeof first === "function" ? first(failure.actual, failure.expected) : given.length > 1 ? format(...given) : first;
  const error = new AssertionError({ ...failure, message: message ?? describe?.() });
  error.generatedMessage = !message;
  throw error;
}

/** The call that the program is in, as far as its line goes. */
function callText(): string | undefined {
  const [position] = $tracePositions($captureTrace(1, undefined));
  if (position === undefined) return undefined;
  const source = $positionSource(position);
  if (source === "") return undefined;
  let start = $positionOffset(position);
  while (start > 0 && /[\w$.]/.test(source[start - 1])) start--;
  const lineEnd = source.indexOf("\n", start);
  const line = source.slice(start, lineEnd < 0 ? undefined : lineEnd);
  let depth = 0;
  for (const { 0: token, index } of line.matchAll(/[()]|(["'`])(?:\\.|(?!\1).)*\1/g)) {
    if (token === "(") depth++;
    else if (token === ")" && --depth === 0) return line.slice(0, index + 1);
  }
  return line;
}

export function ok(...args: unknown[]): void {
  if (args[0]) return;
  raise({ actual: args[0], expected: true, operator: "==" }, args.slice(1), () => {
    if (args.length === 0) return "No value argument passed to `assert.ok()`";
    const text = callText();
    return text && `The expression evaluated to a falsy value:\n\n  ${text}\n`;
  });
}

export function fail(message?: unknown): never {
  raise({ operator: "fail" }, [message], () => "Failed");
}

/** Under this key, an instance of Assert has its options. */
export const kOptions = Symbol("options");

export interface AssertOptions {
  diff?: string;
  skipPrototype?: boolean;
}

type Test = (actual: unknown, expected: unknown, options?: AssertOptions) => boolean;

function comparison(name: string, holds: Test, operator = name): Callable {
  function compare(this: unknown, actual: unknown, expected: unknown, ...message: unknown[]): void {
    if (arguments.length < 2) throw missingArguments('"actual" and "expected" arguments');
    const options = (this as Indexable | undefined)?.[kOptions] as AssertOptions | undefined;
    if (!holds(actual, expected, options)) raise({ actual, expected, operator, diff: options?.diff }, message);
  }
  return Object.defineProperty(compare, "name", { value: name });
}

// oxlint-disable-next-line eqeqeq -- this is what `equal` means
const isLooselyEqual: Test = (actual, expected) => actual == expected || Object.is(actual, expected);
const isDeepStrict: Test = (a, b, options) => isDeepEqual(a, b, options?.skipPrototype ? "shapes" : "strict");

export const equal = comparison("equal", isLooselyEqual, "==");
export const notEqual = comparison("notEqual", (a, b) => !isLooselyEqual(a, b), "!=");
export const strictEqual = comparison("strictEqual", Object.is);
export const notStrictEqual = comparison("notStrictEqual", (a, b) => !Object.is(a, b));
export const deepEqual = comparison("deepEqual", (a, b) => isDeepEqual(a, b, "loose"));
export const notDeepEqual = comparison("notDeepEqual", (a, b) => !isDeepEqual(a, b, "loose"));
export const deepStrictEqual = comparison("deepStrictEqual", isDeepStrict);
export const notDeepStrictEqual = comparison("notDeepStrictEqual", (a, b, options) => !isDeepStrict(a, b, options));
export const partialDeepStrictEqual = comparison("partialDeepStrictEqual", (a, b) => isDeepEqual(a, b, "partial"));

export function isRegExp(value: unknown): value is RegExp {
  return $kindOf(value) === Kind.RegExp;
}

export function describeMatch(text: string, pattern: RegExp, shouldMatch: boolean): string {
  const problem = shouldMatch ? "did not match" : "was expected to not match";
  return `The input ${problem} the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`;
}

function checkMatch(text: unknown, pattern: unknown, message: unknown[], shouldMatch: boolean): void {
  if (!isRegExp(pattern)) throw invalidType("regexp", "an instance of RegExp", pattern);
  if (typeof text === "string" && pattern.test(text) === shouldMatch) return;
  raise({ actual: text, expected: pattern, operator: shouldMatch ? "match" : "doesNotMatch" }, message, () =>
    typeof text === "string"
      ? describeMatch(text, pattern, shouldMatch)
      : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`,
  );
}

export function match(text: unknown, pattern: unknown, ...message: unknown[]): void {
  checkMatch(text, pattern, message, true);
}

export function doesNotMatch(text: unknown, pattern: unknown, ...message: unknown[]): void {
  checkMatch(text, pattern, message, false);
}

export function ifError(value: unknown): void {
  if (value === undefined || value === null) return;
  const { message, constructor } = value as Error;
  const shown = typeof message === "string" ? message || (constructor?.name ?? "") : inspect(value);
  raise({ actual: value, expected: null, operator: "ifError" }, [`ifError got unwanted exception: ${shown}`]);
}
