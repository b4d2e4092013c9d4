// `run`, which runs files of tests and gives a stream of their events.
import { requireCompiler } from "../../es/dynamic.ts";
import { findLoader } from "../../es/module/loader.ts";
import { evaluate } from "../../es/module/evaluate.ts";
import { entries } from "../../es/module/record.ts";
import { now } from "../../host/performance.ts";
import { urlOfPath } from "../module/urls.ts";
import { resolve } from "../path/functions.ts";
import { Readable } from "../stream.ts";
import { type Sink, Tally, type TestEvent } from "./events.ts";
import { Harness } from "./harness.ts";
import { eventsOfFile, runIsolated } from "./isolated.ts";
import { readRunOptions, type RunSettings } from "./run-options.ts";
import { owners } from "./tree.ts";

function enqueued(name: string, cwd: string): TestEvent {
  return {
    type: "test:enqueue",
    data: { nesting: 0, name, type: "test", line: 1, column: 1, file: resolve(cwd, name) },
  };
}

/** Each file's events come together, in the order of the files, however many run at once. */
async function runInProcesses(settings: RunSettings, sink: Sink): Promise<void> {
  const held: TestEvent[][] = settings.files.map(() => []);
  const isOver = settings.files.map(() => false);
  let front = 0;
  const release = (): void => {
    for (; front < held.length; front++) {
      held[front].splice(0).forEach(sink);
      if (!isOver[front]) return;
    }
  };
  for (const name of settings.files) sink(enqueued(name, settings.cwd));
  const queue = settings.files.entries();
  const drain = async (): Promise<void> => {
    for (const [index, name] of queue) {
      await runIsolated(name, settings, (event) => {
        held[index].push(event);
        release();
      });
      isOver[index] = true;
      release();
    }
  };
  await Promise.all(Array.from({ length: settings.concurrency }, drain));
}

/** All the files declare their tests before any runs. */
async function runHere({ files, cwd, selection }: RunSettings, sink: Sink): Promise<void> {
  requireCompiler();
  const harness = new Harness(selection, sink);
  const { root } = harness;
  const [loaded, idle] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  harness.onIdle = () => idle.resolve();
  harness.watchProcess();
  root.holdChildren(loaded.promise);
  for (const name of files) {
    const file = resolve(cwd, name);
    try {
      await owners.run(root, () => evaluate(findLoader()!.import(entries.holder!, urlOfPath(file), {}).record()));
    } catch (error) {
      [enqueued(name, cwd), ...eventsOfFile(name, file, 0, { error })].forEach(sink);
    }
  }
  loaded.resolve();
  if (root.children.length > 0) await idle.promise;
  await root.runAfterHooks();
}

export function run(options: Indexable = {}): object {
  const settings = readRunOptions(options);
  const stream = new Readable({ objectMode: true, read() {} });
  const tally = new Tally();
  const start = now();
  const sink: Sink = (event) => {
    tally.add(event);
    if (event.data.nesting === 0 && event.data.details && event.type !== "test:complete")
      event.data.testNumber = tally.counts.topLevel;
    stream.emit(event.type, event.data);
    stream.push(event);
  };
  const runAll = async (): Promise<void> => {
    await settings.setup?.(stream);
    await (settings.isIsolated ? runInProcesses : runHere)(settings, sink);
    tally.closing(now() - start).forEach(sink);
    stream.push(null);
  };
  runAll().catch((error) => stream.destroy(error));
  return stream;
}
