// JUnit's XML.
import { inspect } from "../../../host/inspect/inspect.ts";
import { hostname } from "../../os.ts";
import type { EventData, TestEvent } from "../events.ts";

/** A test that is over, or a comment. */
interface Item {
  readonly xml: string;
  readonly result?: EventData;
}

function escapeText(text: string): string {
  return text.replace(/&(?!#\d{1,7};)/g, "&amp;").replaceAll("<", "&lt;");
}

function element(depth: int, tag: string, attributes: Indexable, contents: string[] = []): string {
  const quoted = (value: unknown): string => escapeText(`${value}`).replaceAll("\n", "&#10;").replaceAll('"', "&quot;");
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const indent = "\t".repeat(depth + 1);
  const start = `${indent}<${tag} ${pairs.map(([name, value]) => `${name}="${quoted(value)}"`).join(" ")}`;
  return contents.length === 0 ? `${start}/>\n` : `${start}>\n${contents.join("")}${indent}</${tag}>\n`;
}

function testCase(
  { name, nesting = 0, classname = "test", file, skip, todo, details }: EventData,
  time: string,
): string {
  const { error } = details!;
  const contents: string[] = [];
  if (skip || todo)
    contents.push(element(nesting + 1, "skipped", { type: skip ? "skipped" : "todo", message: skip || todo }));
  if (error) {
    const text = `${escapeText(inspect(error, { breakLength: Infinity }))}\n`;
    contents.push(element(nesting + 1, "failure", { type: error.failureType, message: error.message.trim() }, [text]));
  }
  return element(nesting, "testcase", { name, time, classname, file, failure: error?.message }, contents);
}

function describeTest(data: EventData, items: Item[]): string {
  const { duration_ms } = data.details!;
  const time = (duration_ms / 1000).toFixed(6);
  const results = items.map(({ result }) => result).filter((result) => result !== undefined);
  if (results.length === 0) return testCase(data, time);
  const attributes = {
    name: data.name,
    time,
    disabled: 0,
    errors: 0,
    tests: results.length,
    failures: results.filter(({ details }) => details!.error).length,
    skipped: results.filter(({ skip, todo }) => skip || todo).length,
    timestamp: new Date(Date.now() - duration_ms).toISOString(),
    hostname: hostname(),
  };
  const contents = items.map(({ xml }) => xml);
  return element(data.nesting!, "testsuite", attributes, contents);
}

export async function* junit(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n';
  // By depth, the items whose parent has yet to end.
  const levels: Item[][] = [[]];
  for await (const { type, data } of events) {
    const { nesting = 0 } = data;
    if (type === "test:diagnostic") {
      const xml = `${"\t".repeat(nesting + 1)}<!-- ${data.message!.replaceAll("--", "&#45;&#45;")} -->\n`;
      (levels[nesting] ??= []).push({ xml });
    } else if (type === "test:pass" || type === "test:fail") {
      const xml = describeTest(data, levels[nesting + 1]?.splice(0) ?? []);
      (levels[nesting] ??= []).push({ xml, result: data });
    }
  }
  for (const { xml } of levels[0]) yield xml;
  yield "</testsuites>\n";
}
