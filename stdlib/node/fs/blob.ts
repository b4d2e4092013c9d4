// A file as a Blob. It is read whole, when it is opened.
import { Blob } from "../../web/fetch/blob.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { readFile } from "./contents.ts";
import { stat } from "./metadata.ts";
import { runNow, runPromised } from "./steps.ts";

/** As under Node, a file that is not there is thrown at once. */
function openAsBlob(path: unknown, options?: { type?: string }): Promise<Blob> {
  runNow(stat(path));
  return runPromised(readFile(path)).then((bytes) => new Blob([bytes as Buffer], options));
}

export const blobFunctions = { openAsBlob };
