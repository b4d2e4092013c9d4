// `compose`: a pipeline as one duplex stream, which writes to its first stage and reads from its last.
import { AbortError, invalidValue, missingArguments } from "../internal/errors.ts";
import { duplexFrom, forwardWrites, Pending } from "./duplex-from.ts";
import { Duplex } from "./duplex.ts";
import { finished } from "./finished.ts";
import { destroy } from "./lifecycle.ts";
import { pipeline } from "./pipeline.ts";
import * as probes from "./probes.ts";
import type { AnyStream, Chunk } from "./types.ts";

function canRead(stage: AnyStream): boolean {
  return probes.isReadable(stage) || probes.isWebReadable(stage) || probes.isWebPair(stage);
}

function canWrite(stage: AnyStream): boolean {
  return probes.isWritable(stage) || probes.isWebWritable(stage) || probes.isWebPair(stage);
}

function forwardWritesToWeb(outer: Duplex, head: AnyStream): Pending {
  const writer = (probes.isWebPair(head) ? head.writable : head).getWriter();
  const ending = new Pending();
  // The pipeline reports a failure of the writer.
  const ignore = (): void => {};
  outer._write = (chunk, _encoding, done) =>
    writer.ready.then(() => {
      writer.write(chunk).catch(ignore);
      done();
    }, done);
  outer._final = (done) =>
    writer.ready.then(() => {
      ending.hold(done);
      writer.close().catch(ignore);
    }, done);
  return ending;
}

function forwardReads(outer: Duplex, tail: AnyStream): void {
  if (probes.isNodeStream(tail)) {
    outer._read = () => tail.resume();
    tail.on("data", (chunk: Chunk) => outer.push(chunk) || tail.pause());
    tail.on("end", () => outer.push(null));
    return;
  }
  const reader = tail.getReader();
  outer._read = () =>
    reader.read().then(
      ({ done, value }: IteratorResult<Chunk>) => outer.push(done ? null : value),
      (error: unknown) => outer.destroy(error),
    );
}

export function compose(...given: AnyStream[]): Duplex {
  if (given.length === 0) throw missingArguments('"streams" argument');
  if (given.length === 1) return duplexFrom(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, i) =>
    typeof stage === "function" && (i === 0 || i === last) ? duplexFrom(stage) : stage,
  );
  stages.forEach((stage, i) => {
    if (!probes.isNodeStream(stage) && !probes.isWebStream(stage)) return;
    if (i < last && !canRead(stage)) throw invalidValue(`streams[${i}]`, given[i], "must be readable");
    if (i > 0 && !canWrite(stage)) throw invalidValue(`streams[${i}]`, given[i], "must be writable");
  });

  const head = stages[0];
  let isOver = false;
  const lastStage = pipeline(stages, (error?: Error) => {
    isOver = true;
    if (error || (!readable && !writable)) duplex.destroy(error);
  });
  const [writable, readable] = [canWrite(head), canRead(lastStage)];
  const tail = probes.isWebPair(lastStage) ? lastStage.readable : lastStage;
  const duplex = new Duplex({
    writableObjectMode: !!head?.writableObjectMode,
    readableObjectMode: !!tail?.readableObjectMode,
    writable,
    readable,
    destroy(error, done) {
      const isComplete = isOver || (duplex.writableFinished && duplex.readableEnded);
      error ??= isComplete ? null : new AbortError();
      if (error && probes.isNodeStream(tail)) destroy(tail, error);
      done(error);
    },
  });
  if (writable) {
    const ending = probes.isNodeStream(head) ? forwardWrites(duplex, head) : forwardWritesToWeb(duplex, head);
    let hasTailEnded = false;
    const endHead = duplex._final!;
    // The last stage may end before the first is told to.
    duplex._final = (done) => {
      endHead.call(duplex, done);
      if (hasTailEnded) ending.release();
    };
    finished(tail, (error) => {
      hasTailEnded = !error;
      if (!duplex.destroyed) ending.release(error);
    });
  }
  if (readable) forwardReads(duplex, tail);
  return duplex;
}
