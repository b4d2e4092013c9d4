// How the process for one file of tests talks with the `run` that started it. The options come in a variable. Events
// go to standard output, as marked lines of JSON, so they keep their place among what the tests print.
import type { TestEvent } from "./events.ts";

export const SELECTION_VARIABLE = "INGOT_TEST_SELECTION";
const MARK = "\0test-event ";

export interface Selection {
  /** Whether `only` leaves the other tests out. */
  readonly honoursOnly: boolean;
  /** Each is the source and the flags of a regular expression. */
  readonly names: readonly [string, string][];
  readonly skips: readonly [string, string][];
}

interface PackedError {
  readonly isError: true;
  readonly fields: Indexable;
}

export function encodeEvent(event: TestEvent): string {
  const seen = new Set<unknown>();
  const pack = (_key: string, value: unknown): unknown => {
    if (typeof value === "bigint" || typeof value === "symbol") return String(value);
    if (typeof value !== "object" || value === null) return value;
    if (seen.has(value)) return "[Circular]";
    seen.add(value);
    if (!(value instanceof Error)) return value;
    const { name, message, stack, cause } = value;
    return { isError: true, fields: { ...value, name, message, stack, cause } } satisfies PackedError;
  };
  return `${MARK}${JSON.stringify(event, pack)}\n`;
}

function unpack(_key: string, value: unknown): unknown {
  if (!(value as PackedError | null)?.isError) return value;
  const { name, message, stack, ...fields } = (value as PackedError).fields;
  const error = Object.defineProperty(new Error(message as string), "name", { value: name, writable: true });
  return Object.assign(error, { stack }, fields);
}

/** Gives what a test printed on the line, and the event that follows that. */
export function decodeLine(line: string): [text: string, event?: TestEvent] {
  const at = line.indexOf(MARK);
  return at < 0 ? [`${line}\n`] : [line.slice(0, at), JSON.parse(line.slice(at + MARK.length), unpack)];
}
