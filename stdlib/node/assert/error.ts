// AssertionError, and the messages that it makes from two values.
import { Attr } from "../../../layout/kinds.ts";
import { customInspect, inspect } from "../../host/inspect/inspect.ts";
import { requireObject } from "../internal/errors.ts";
import { diffLines } from "./diff.ts";

const MAX_LINES = 50;
const MAX_TEXT = 512;
const MAX_SHORT_PAIR = 12;
const LINE_WIDTH = 80;
/** Of a string in a property, when the error is shown. */
const MAX_FIELD_LINES = 10;
const MAX_FIELD_LENGTH = 9488;

const HEADINGS: Record<string, string | undefined> = {
  strictEqual: "Expected values to be strictly equal:",
  deepStrictEqual: "Expected values to be strictly deep-equal:",
  partialDeepStrictEqual: "Expected values to be partially and strictly deep-equal:",
};

function show(value: unknown): string {
  const options = {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: null,
    sorted: true,
    getters: true,
  };
  return inspect(value, options);
}

function isComposite(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function hasIdentity(value: unknown): boolean {
  return isComposite(value) || typeof value === "function";
}

function cut(text: string, limit: int): string {
  return text.length > limit ? `${text.slice(0, limit - 3)}...` : text;
}

function describePair(actual: unknown, expected: unknown, left: string, right: string): string {
  const quotes = (typeof actual === "string" ? 2 : 0) + (typeof expected === "string" ? 2 : 0);
  const width = left.length + right.length;
  if (width - quotes <= MAX_SHORT_PAIR && (actual !== 0 || expected !== 0)) return `\n${left} !== ${right}`;
  const column = left.split("").findIndex((character, index) => character !== right[index]);
  const pointer = width <= LINE_WIDTH && column >= 3 ? `\n${" ".repeat(column + 2)}^` : "";
  return `+ actual - expected\n\n+ ${left}\n- ${right}${pointer}`;
}

export function describeDifference(
  actual: unknown,
  expected: unknown,
  operator: string,
  message?: string,
  isFull = false,
): string {
  const byReference =
    operator === "strictEqual" && hasIdentity(actual) && typeof actual === typeof expected && expected;
  const heading =
    message || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : HEADINGS[operator]);
  const [left, right] = [show(actual), show(expected)];
  const [leftLines, rightLines] = [left.split("\n"), right.split("\n")];
  if (leftLines.length + rightLines.length === 2 && !(isComposite(actual) && isComposite(expected)))
    return `${heading}\n${describePair(actual, expected, left, right)}\n`;
  if (left === right) {
    const body =
      leftLines.length > MAX_LINES && !isFull
        ? `\n... Skipped lines\n${leftLines.slice(0, MAX_LINES).join("\n")}\n...}`
        : `\n${left}`;
    return `${message || "Values have same structure but are not reference-equal:"}\n${body}\n`;
  }
  const { text, hasSkipped } = diffLines(leftLines, rightLines);
  return `${heading}\n+ actual - expected${hasSkipped ? "\n... Skipped lines" : ""}\n\n${text}\n`;
}

function describeSameness(actual: unknown, operator: string, isFull: boolean): string {
  const byValue = operator === "notStrictEqual" ? "to be strictly unequal to" : "not to be strictly deep-equal to";
  const claim =
    operator === "notStrictEqual" && hasIdentity(actual) ? 'not to be reference-equal to "expected"' : byValue;
  const lines = show(actual).split("\n");
  if (lines.length === 1) return `Expected "actual" ${claim}:${lines[0].length > 5 ? "\n\n" : " "}${lines[0]}`;
  const shown = lines.length > MAX_LINES && !isFull ? [...lines.slice(0, MAX_LINES - 4), "..."] : lines;
  return `Expected "actual" ${claim}:\n\n${shown.join("\n")}\n`;
}

function describe(actual: unknown, expected: unknown, operator: string, isFull: boolean): string {
  const limit = isFull ? Infinity : MAX_TEXT;
  if (operator === "notStrictEqual" || operator === "notDeepStrictEqual")
    return describeSameness(actual, operator, isFull);
  if (operator === "notDeepEqual" && show(actual) === show(expected))
    return `Expected "actual" not to be loosely deep-equal to:\n\n${cut(show(actual), 2 * limit)}`;
  const [left, right] = [cut(show(actual), limit), cut(show(expected), limit)];
  if (operator !== "deepEqual" && operator !== "notDeepEqual") return `${left} ${operator} ${right}`;
  const not = operator === "deepEqual" ? "" : "not ";
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

export interface Failure {
  message?: unknown;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
  /** "full" cuts nothing short. */
  diff?: string;
}

/** Stacks always differ, and are no part of the comparison. */
function withoutStack(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const copy: object = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  $defineData(copy, "message", error.message, Attr.Hidden);
  if (Object.hasOwn(error, "cause")) $defineData(copy, "cause", withoutStack(error.cause), Attr.Hidden);
  return copy;
}

function messageOf({ message, actual, expected, operator = "undefined", diff }: Failure): string {
  const given = message === undefined || message === null ? undefined : String(message);
  if (actual instanceof Error && expected instanceof Error) [actual, expected] = [actual, expected].map(withoutStack);
  return HEADINGS[operator]
    ? describeDifference(actual, expected, operator, given, diff === "full")
    : (given ?? describe(actual, expected, operator, diff === "full"));
}

function abridged(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const lines = value.split("\n", MAX_FIELD_LINES + 1);
  if (lines.length > MAX_FIELD_LINES) return `${lines.slice(0, -1).join("\n")}\n...`;
  return value.length > MAX_FIELD_LENGTH ? `${value.slice(0, MAX_FIELD_LENGTH)}...` : value;
}

export class AssertionError extends Error {
  generatedMessage: boolean;
  code = "ERR_ASSERTION";
  actual: unknown;
  expected: unknown;
  operator: string | undefined;
  diff: string;

  constructor(options: Failure) {
    requireObject(options, "options");
    super(messageOf(options));
    this.generatedMessage = !options.message;
    this.actual = options.actual;
    this.expected = options.expected;
    this.operator = options.operator;
    this.diff = options.diff ?? "simple";
    $defineData(this, "name", "AssertionError", Attr.Hidden);
    this.stack = `AssertionError [${this.code}]${this.stack!.slice(this.stack!.search(/[:\n]|$/))}`;
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message has the values already. */
  [customInspect](_depth: number, options: object): string {
    const { actual, expected } = this;
    [this.actual, this.expected] = [abridged(actual), abridged(expected)];
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      [this.actual, this.expected] = [actual, expected];
    }
  }
}
