// The assertions about exceptions and rejections.
import { describeReceived, invalidType, requireFunction } from "../../host/errors.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { invalidValue, typeError } from "../internal/errors.ts";
import { isDeepEqual } from "../util/deep-equal.ts";
import { describeMatch, isRegExp, raise } from "./checks.ts";
import { describeDifference } from "./error.ts";

/** Undefined if nothing was thrown. */
type Outcome = { error: unknown } | undefined;

function outcomeOf(fn: unknown): Outcome {
  requireFunction(fn, "fn");
  try {
    fn();
    return undefined;
  } catch (error) {
    return { error };
  }
}

function isPromise(value: unknown): boolean {
  return (
    typeof (value as Indexable | undefined)?.then === "function" && typeof (value as Indexable).catch === "function"
  );
}

async function outcomeOfAsync(source: unknown): Promise<Outcome> {
  const promise = typeof source === "function" ? source() : source;
  if (!isPromise(promise)) {
    if (promise === source) throw invalidType("promiseFn", "of type function or an instance of Promise", source);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeReceived(promise)}.`;
    throw typeError("ERR_INVALID_RETURN_VALUE", message);
  }
  try {
    await promise;
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** Its name heads the two sides of a message. */
class Comparison {}

function mismatchOfFields(error: Indexable, expected: Indexable): string | undefined {
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  if (keys.length === 0) throw invalidValue("error", expected, "may not be an empty object");
  const [found, wanted] = [new Comparison(), new Comparison()] as Indexable[];
  for (const key of keys) {
    const pattern = expected[key];
    if (key in error) found[key] = error[key];
    wanted[key] =
      isRegExp(pattern) && typeof error[key] === "string" && pattern.test(error[key]) ? error[key] : pattern;
  }
  return isDeepEqual(found, wanted, "strict") ? undefined : describeDifference(found, wanted, "deepStrictEqual");
}

function mismatchOfFunction(error: unknown, expected: Function): string | undefined {
  if (expected.prototype !== undefined && error instanceof expected) return undefined;
  if (Object.prototype.isPrototypeOf.call(Error, expected) || expected === Error) {
    const received = error instanceof Error ? error.constructor.name : inspect(error, { depth: -1 });
    const detail = error instanceof Error && error.message ? `\n\nError message:\n\n${error.message}` : "";
    return `The error is expected to be an instance of "${expected.name}". Received "${received}"${detail}`;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : "";
  const detail = error instanceof Error ? `\n\nCaught error:\n\n${error}` : "";
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${detail}`;
}

/** Why the error is not as expected, if it is not. */
function mismatch(error: unknown, expected: unknown): string | undefined {
  if (typeof expected === "function") return mismatchOfFunction(error, expected);
  if (isRegExp(expected))
    return expected.test(String(error)) ? undefined : describeMatch(String(error), expected, true);
  if (typeof error !== "object" || error === null) return describeDifference(error, expected, "deepStrictEqual");
  return mismatchOfFields(error as Indexable, expected as Indexable);
}

function nounFor(operator: string): string {
  return operator.toLowerCase().includes("reject") ? "rejection" : "exception";
}

function expectError(operator: string, outcome: Outcome, expected: unknown, message: unknown): void {
  if (typeof expected === "string") {
    if (outcome && ((outcome.error as Error | undefined)?.message ?? outcome.error) === expected) {
      const subject = typeof outcome.error === "string" ? "error" : "error message";
      const problem = `The "error/message" argument is ambiguous. The ${subject} "${expected}" is identical to the message.`;
      throw typeError("ERR_AMBIGUOUS_ARGUMENT", problem);
    }
    [expected, message] = [undefined, expected];
  } else if (expected !== undefined && typeof expected !== "object" && typeof expected !== "function") {
    throw invalidType("error", "of type function or an instance of Error, RegExp, or Object", expected);
  }
  if (outcome === undefined) {
    const name = (expected as Error | undefined)?.name;
    const details = (name ? ` (${name})` : "") + (message ? `: ${message}` : ".");
    raise({ expected, operator }, [`Missing expected ${nounFor(operator)}${details}`]);
  }
  const problem = expected ? mismatch(outcome.error, expected) : undefined;
  if (problem !== undefined) raise({ actual: outcome.error, expected, operator }, [message], () => problem);
}

function expectNoError(operator: string, outcome: Outcome, expected: unknown, message: unknown): void {
  if (outcome === undefined) return;
  const { error } = outcome;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (expected && mismatch(error, expected) !== undefined) throw error;
  const heading = `Got unwanted ${nounFor(operator)}${message ? `: ${message}` : "."}`;
  raise({ actual: error, expected, operator }, [
    `${heading}\nActual message: "${(error as Error | undefined)?.message}"`,
  ]);
}

export function throws(fn: unknown, expected?: unknown, message?: unknown): void {
  expectError("throws", outcomeOf(fn), expected, message);
}

export async function rejects(source: unknown, expected?: unknown, message?: unknown): Promise<void> {
  expectError("rejects", await outcomeOfAsync(source), expected, message);
}

export function doesNotThrow(fn: unknown, expected?: unknown, message?: unknown): void {
  expectNoError("doesNotThrow", outcomeOf(fn), expected, message);
}

export async function doesNotReject(source: unknown, expected?: unknown, message?: unknown): Promise<void> {
  expectNoError("doesNotReject", await outcomeOfAsync(source), expected, message);
}
