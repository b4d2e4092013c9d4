// The methods of a FileHandle that need readline or web streams.
import { ReadableStream } from "../../web/streams/readable.ts";
import { createInterface } from "../readline.ts";
import type { FileHandle } from "./file-handle.ts";
import { createReadStream, type StreamOptions } from "./streams.ts";

export function readLines(handle: FileHandle, options?: StreamOptions): object {
  return createInterface({ input: createReadStream(undefined, { ...options, fd: handle }), crlfDelay: Infinity });
}

export function readAsWebStream(handle: FileHandle): object {
  return new ReadableStream({
    async pull(controller) {
      const { bytesRead, buffer } = await handle.read();
      if (bytesRead === 0) controller.close();
      else controller.enqueue(new Uint8Array((buffer as Uint8Array).subarray(0, bytesRead)));
    },
  });
}
