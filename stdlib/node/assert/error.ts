// AssertionError, and the messages that it makes from two values.
import { customInspect, inspect } from "../../host/inspect/inspect.ts";
import { requireObject } from "../internal/errors.ts";
import { diffLines } from "./diff.ts";

const MAX_LINES = 50;
const MAX_TEXT = 512;
const MAX_SHORT_PAIR = 12;
const LINE_WIDTH = 80;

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

export function describeDifference(actual: unknown, expected: unknown, operator: string, message?: string): string {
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
      leftLines.length > MAX_LINES
        ? `\n... Skipped lines\n${leftLines.slice(0, MAX_LINES).join("\n")}\n...}`
        : `\n${left}`;
    return `${message || "Values have same structure but are not reference-equal:"}\n${body}\n`;
  }
  const { text, hasSkipped } = diffLines(leftLines, rightLines);
  return `${heading}\n+ actual - expected${hasSkipped ? "\n... Skipped lines" : ""}\n\n${text}\n`;
}

function describeSameness(actual: unknown, operator: string): string {
  const byValue = operator === "notStrictEqual" ? "to be strictly unequal to" : "not to be strictly deep-equal to";
  const claim =
    operator === "notStrictEqual" && hasIdentity(actual) ? 'not to be reference-equal to "expected"' : byValue;
  const lines = show(actual).split("\n");
  if (lines.length === 1) return `Expected "actual" ${claim}:${lines[0].length > 5 ? "\n\n" : " "}${lines[0]}`;
  const shown = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 4), "..."] : lines;
  return `Expected "actual" ${claim}:\n\n${shown.join("\n")}\n`;
}

function describe(actual: unknown, expected: unknown, operator: string): string {
  if (operator === "notStrictEqual" || operator === "notDeepStrictEqual") return describeSameness(actual, operator);
  if (operator === "notDeepEqual" && show(actual) === show(expected))
    return `Expected "actual" not to be loosely deep-equal to:\n\n${cut(show(actual), 2 * MAX_TEXT)}`;
  const [left, right] = [cut(show(actual), MAX_TEXT), cut(show(expected), MAX_TEXT)];
  if (operator !== "deepEqual" && operator !== "notDeepEqual") return `${left} ${operator} ${right}`;
  const not = operator === "deepEqual" ? "" : "not ";
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

export interface Failure {
  message?: unknown;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

function messageOf({ message, actual, expected, operator = "undefined" }: Failure): string {
  const given = message === undefined || message === null ? undefined : String(message);
  return HEADINGS[operator]
    ? describeDifference(actual, expected, operator, given)
    : (given ?? describe(actual, expected, operator));
}

export class AssertionError extends Error {
  generatedMessage: boolean;
  code = "ERR_ASSERTION";
  actual: unknown;
  expected: unknown;
  operator: string | undefined;
  diff = "simple";

  constructor(options: Failure) {
    requireObject(options, "options");
    super(messageOf(options));
    this.generatedMessage = !options.message;
    this.actual = options.actual;
    this.expected = options.expected;
    this.operator = options.operator;
    Object.defineProperty(this, "name", { value: "AssertionError", writable: true, configurable: true });
    this.stack = `AssertionError [${this.code}]${this.stack!.slice(this.stack!.search(/[:\n]|$/))}`;
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message has the values already. */
  [customInspect](_depth: number, options: object): string {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}
