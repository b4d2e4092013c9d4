// The methods of a FileHandle that need readline or web streams.
import { ReadableStream } from "../../web/streams/readable.ts";
import { plainError, requireBoolean, requireObject } from "../internal/errors.ts";
import { createInterface } from "../readline.ts";
import type { FileHandle } from "./file-handle.ts";
import { createReadStream, type StreamOptions } from "./streams.ts";

export function readLines(handle: FileHandle, options?: StreamOptions): object {
  return createInterface({ input: createReadStream(undefined, { ...options, fd: handle }), crlfDelay: Infinity });
}

const lockedHandles = new WeakSet<FileHandle>();

export function readAsWebStream(handle: FileHandle, isClosing: boolean, options: object): object {
  const state = handle.fd < 0 ? "closed" : isClosing ? "closing" : lockedHandles.has(handle) && "locked";
  if (state) throw plainError("ERR_INVALID_STATE", `Invalid state: The FileHandle is ${state}`);
  requireObject(options, "options");
  const { autoClose = false } = options as { autoClose?: unknown };
  requireBoolean(autoClose, "options.autoClose");
  lockedHandles.add(handle);
  let isOver = false;
  const finish = async (): Promise<void> => {
    isOver = true;
    if (autoClose) await handle.close();
  };
  return new ReadableStream({
    type: "bytes",
    start(controller) {
      handle.once("close", () => {
        if (!isOver) controller.close();
        isOver = true;
      });
    },
    async pull(controller) {
      const { bytesRead, buffer } = await handle.read();
      if (isOver) return;
      if (bytesRead > 0) return controller.enqueue(new Uint8Array((buffer as Uint8Array).subarray(0, bytesRead)));
      const finished = finish();
      controller.close();
      (controller as { byobRequest?: { respond(count: int): void } }).byobRequest?.respond(0);
      await finished;
    },
    cancel: finish,
  });
}
