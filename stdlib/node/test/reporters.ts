// node:test/reporters.
import { standardStream } from "../../host/process/stdio.ts";
import { Transform } from "../stream.ts";
import type { EventData, TestEvent } from "./events.ts";
import { junit } from "./reporters/junit.ts";
import { describeFailure, SpecText } from "./reporters/spec-text.ts";
import { tap } from "./reporters/tap.ts";

export { junit, tap };

const MIN_DOTS_PER_LINE = 20;

export async function* dot(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const perLine = Math.max((standardStream(1) as { columns?: int }).columns ?? 0, MIN_DOTS_PER_LINE);
  const failed: EventData[] = [];
  let count = 0;
  for await (const { type, data } of events) {
    if (type !== "test:pass" && type !== "test:fail") continue;
    if (type === "test:fail") failed.push(data);
    yield `${type === "test:pass" ? "." : "X"}${++count % perLine === 0 ? "\n" : ""}`;
  }
  yield failed.length === 0 ? "\n" : `\n\nFailed tests:\n\n${failed.map(describeFailure).join("")}`;
}

/** It gives a stream, with or without `new`. */
export function spec(): object {
  const text = new SpecText();
  return new Transform({
    writableObjectMode: true,
    transform: (event: TestEvent, _encoding, done) => done(null, text.format(event)),
    flush: (done) => done(null, text.finish()),
  });
}

export default { dot, junit, spec, tap };
