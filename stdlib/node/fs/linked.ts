// The parts of node:fs that take longer to build than all the rest, if the program names them. Most use none.
import { linkedFunctions } from "../internal/parts.ts";
import type { blobFunctions } from "./blob.ts";
import type { fileStreams } from "./streams.ts";
import type { utf8Streams } from "./utf8-stream.ts";

export const { createReadStream, createWriteStream, ReadStream, WriteStream } = linkedFunctions<typeof fileStreams>(
  "fs",
  "createReadStream",
  "createWriteStream",
  "ReadStream",
  "WriteStream",
);

export const { Utf8Stream } = linkedFunctions<typeof utf8Streams>("fs", "Utf8Stream");

export const { openAsBlob } = linkedFunctions<typeof blobFunctions>("fs", "openAsBlob");
