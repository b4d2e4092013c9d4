// Runs one file of tests in a process of its own, and gives its events.
import { now } from "../../host/performance.ts";
import { processObject } from "../../host/process/process.ts";
import { spawn } from "../child_process/spawn.ts";
import { once } from "../events.ts";
import { resolve } from "../path/functions.ts";
import { createInterface } from "../readline.ts";
import { errorOf, type Sink, type TestEvent } from "./events.ts";
import type { RunSettings } from "./run-options.ts";
import type { Failure } from "./tree.ts";
import { decodeLine, SELECTION_VARIABLE } from "./wire.ts";

/** A file stands in for its tests if it declares none, or fails where none of them has. */
export function eventsOfFile(
  name: string,
  file: string,
  milliseconds: number,
  failure: Failure | undefined,
): TestEvent[] {
  const data = { nesting: 0, name, line: 1, column: 1, file };
  const details = { duration_ms: milliseconds, type: "test", ...(failure && { error: errorOf(failure) }) };
  return [
    { type: "test:start", data },
    { type: failure ? "test:fail" : "test:pass", data: { ...data, details } },
  ];
}

function failureOf(status: int | null, hasTimedOut: boolean, { signal, timeout }: RunSettings): Failure | undefined {
  if (signal?.aborted) return { error: signal.reason, type: "testAborted" };
  if (hasTimedOut) return { error: `test timed out after ${timeout}ms`, type: "testTimeoutFailure" };
  return status === 0 ? undefined : { error: "test failed" };
}

export async function runIsolated(name: string, settings: RunSettings, sink: Sink): Promise<void> {
  const { cwd, argv, execArgv, selection, signal, timeout } = settings;
  const [file, start] = [resolve(cwd, name), now()];
  const inherited = settings.env ?? (processObject as { env: object }).env;
  const env = { ...inherited, NODE_TEST_CONTEXT: "child-v8", [SELECTION_VARIABLE]: JSON.stringify(selection) };
  const options = { cwd, env, signal, timeout: timeout === Infinity ? undefined : timeout };
  const child = spawn($executablePath(), [...execArgv, file, ...argv], options);
  const seen = new Set<string>();
  const print = (type: string, message: string): void => void (message && sink({ type, data: { file, message } }));
  createInterface({ input: child.stderr! }).on("line", (line) => print("test:stderr", `${line}\n`));
  createInterface({ input: child.stdout! }).on("line", (line) => {
    const [text, event] = decodeLine(line);
    print("test:stdout", text);
    if (!event) return;
    seen.add(event.type);
    sink(event.type === "test:summary" ? { ...event, data: { ...event.data, file } } : event);
  });
  const [status] = (await once(child, "close").catch(() => [null])) as [int | null];
  const failure = failureOf(status, child.killed, settings);
  const isExplained = failure ? seen.has("test:fail") && !failure.type : seen.has("test:start");
  if (!isExplained) eventsOfFile(name, file, now() - start, failure).forEach(sink);
}
