// Piping a readable web stream into a writable one (Streams Standard, 4.9.1).
import { whenAborted } from "../../node/internal/errors.ts";
import type { AbortSignal } from "../abort.ts";
import type { ReadableStreamDefaultReader } from "./readable.ts";
import { invalidState } from "./shared.ts";
import type { WritableStreamDefaultWriter } from "./writable.ts";

export interface PipeOptions {
  preventClose?: boolean;
  preventAbort?: boolean;
  preventCancel?: boolean;
  signal?: AbortSignal;
}

enum Culprit {
  Source,
  Destination,
  Signal,
}

export async function pipe<Chunk>(
  reader: ReadableStreamDefaultReader<Chunk>,
  writer: WritableStreamDefaultWriter<Chunk>,
  { preventClose, preventAbort, preventCancel, signal }: PipeOptions,
): Promise<void> {
  const ending = Promise.withResolvers<[Culprit, unknown] | undefined>();
  let isOver = false;
  let lastWrite: Promise<unknown> | undefined;
  const blame = (culprit: Culprit, error: unknown): void => {
    isOver = true;
    ending.resolve([culprit, error]);
  };
  const pump = async (): Promise<void> => {
    for (;;) {
      await writer.ready;
      const result = isOver ? undefined : await reader.read();
      if (!result || result.done || isOver) return ending.resolve(undefined);
      lastWrite = writer.write(result.value).catch((error) => blame(Culprit.Destination, error));
    }
  };
  const stopListening = signal && whenAborted(signal, () => blame(Culprit.Signal, signal.reason));
  reader.closed.catch((error) => blame(Culprit.Source, error));
  writer.closed.then(
    () => blame(Culprit.Destination, invalidState("Destination WritableStream is closed")),
    (error) => blame(Culprit.Destination, error),
  );
  // Its failures are those of the two `closed` promises.
  pump().catch(() => {});
  try {
    const failure = await ending.promise;
    await lastWrite;
    if (!failure) return preventClose ? undefined : await writer.close().catch(() => writer.closed);
    const [culprit, error] = failure;
    if (culprit !== Culprit.Destination && !preventAbort) await writer.abort(error);
    if (culprit !== Culprit.Source && !preventCancel) await reader.cancel(error);
    throw error;
  } finally {
    stopListening?.();
    writer.releaseLock();
    reader.releaseLock();
  }
}
