// The Test Anything Protocol, version 13.
import { inspect } from "../../../host/inspect/inspect.ts";
import type { EventData, TestError, TestEvent } from "../events.ts";

const INDENT = "    ";
/** With these, the error that the test threw says more than the one that wraps it. */
const THROWN = ["testCodeFailure", "hookFailed", "uncaughtException", "unhandledRejection"];

function escaped(text: string): string {
  return text
    .replace(/[\\#]/g, "\\$&")
    .replace(/[\b\f\t\n\r]/g, (character) => `\\${JSON.stringify(character).slice(1, -1)}`);
}

/** The lines of YAML for one field. `outer` has the objects that it lies in. */
function field(name: string, value: unknown, outer: unknown[] = []): string[] {
  const nested = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  if (value === undefined) return [];
  if (value === null) return [`${name}: ~`];
  if (typeof value === "string" && value.includes("\n")) return [`${name}: |-`, ...nested(value.split(/\r?\n/))];
  if (typeof value !== "object") return [`${name}: ${inspect(value, { breakLength: Infinity })}`];
  if (outer.includes(value)) return [`${name}: <Circular>`];
  const entries = Object.entries(value).flatMap(([key, item]) => field(key, item, [...outer, value]));
  return [`${name}:${value instanceof Date ? ` ${value.toISOString()}` : ""}`, ...nested(entries)];
}

function errorFields(error: TestError): string[] {
  const cause = THROWN.includes(error.failureType) ? Object(error.cause) : {};
  const { message = error.message, code = (error as unknown as Indexable).code, name, stack = "" } = cause as Indexable;
  const { expected, actual, operator } = "expected" in cause && "actual" in cause ? cause : ({} as Indexable);
  const frames = Array.from(String(stack).matchAll(/^ {4}at (.*)/gm), ([, frame]) => `  ${frame}`);
  const { failureType } = error;
  const fields = {
    failureType,
    error: message,
    code,
    name: name === "Error" ? undefined : name,
    expected,
    actual,
    operator,
  };
  const lines = Object.entries(fields).flatMap(([key, value]) => field(key, value));
  return frames.length > 0 ? [...lines, "stack: |-", ...frames] : lines;
}

function directiveOf({ skip, todo, expectFailure }: EventData): string {
  const [reason, word] = skip ? [skip, "SKIP"] : todo ? [todo, "TODO"] : [expectFailure, "EXPECTED FAILURE"];
  return reason ? ` # ${word}${typeof reason === "string" ? ` ${escaped(reason)}` : ""}` : "";
}

function resultLines(data: EventData): string[] {
  const { duration_ms, type, error } = data.details!;
  const location = error && data.file && `${data.file}:${data.line}:${data.column}`;
  const fields = [...field("duration_ms", duration_ms), ...field("type", type), ...field("location", location)];
  const block = ["---", ...fields, ...(error ? errorFields(error) : []), "..."].map((line) => `  ${line}`);
  return [`${error ? "not ok" : "ok"} ${data.testNumber} - ${escaped(data.name!)}${directiveOf(data)}`, ...block];
}

function linesOf({ type, data }: TestEvent): string[] {
  switch (type) {
    case "test:pass":
    case "test:fail":
      return resultLines(data);
    case "test:plan":
      return [`1..${data.count}`];
    case "test:start":
      return [`# Subtest: ${escaped(data.name!)}`];
    case "test:diagnostic":
      return [`# ${escaped(data.message!)}`];
    case "test:stdout":
    case "test:stderr":
      return (data.message!.match(/[^\r\n]+/g) ?? []).map((line) => `# ${escaped(line)}`);
    default:
      return [];
  }
}

export async function* tap(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  yield "TAP version 13\n";
  for await (const event of events)
    for (const line of linesOf(event)) yield `${INDENT.repeat(event.data.nesting ?? 0)}${line}\n`;
}
