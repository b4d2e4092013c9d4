// Two readable web streams that each give what one does (Streams Standard, 4.9.1).
import { queueMicrotask } from "../../host/loop/ticks.ts";
import { ByteSource } from "./bytes.ts";
import { type ReadRequest, type Source, ValueSource } from "./source.ts";

export function tee<Chunk>(source: Source<Chunk>): Source<Chunk>[] {
  const lock = source.acquire(false);
  const isOfBytes = source instanceof ByteSource;
  const canceled = Promise.withResolvers<void>();
  const reasons = new Map<int, unknown>();
  let isReading = false;
  let wantsAnother = false;

  const request: ReadRequest<Chunk> = {
    // A failure of the source takes a microtask to arrive, and a chunk must not overtake it.
    onChunk: (chunk) =>
      queueMicrotask(() => {
        // Bytes are one reader's alone.
        const chunks = [chunk, isOfBytes && branches[1].isOpen ? ((chunk as Uint8Array).slice() as Chunk) : chunk];
        wantsAnother = false;
        branches.forEach((branch, i) => branch.enqueue(chunks[i]));
        isReading = false;
        if (wantsAnother) pull();
      }),
    onClose() {
      isReading = false;
      for (const branch of branches) {
        if (branch instanceof ByteSource) branch.end();
        else branch.close();
      }
      if (reasons.size < 2) canceled.resolve();
    },
    onError: () => void (isReading = false),
  };
  const pull = (): void => {
    wantsAnother = isReading;
    if (isReading) return;
    isReading = true;
    source.read(request);
  };
  const branches: Source<Chunk>[] = [0, 1].map((index) => {
    const cancel = (reason: unknown): Promise<void> => {
      if (reasons.set(index, reason).size === 2) canceled.resolve(source.cancel([reasons.get(0), reasons.get(1)]));
      return canceled.promise;
    };
    const branch = isOfBytes ? new ByteSource(0) : new ValueSource({ highWaterMark: 1, size: undefined });
    return (branch as Source<Chunk>).start({ pull, cancel });
  });
  lock.closed.promise.catch((error) => {
    for (const branch of branches) branch.fail(error);
    if (reasons.size < 2) canceled.resolve();
  });
  return branches;
}
