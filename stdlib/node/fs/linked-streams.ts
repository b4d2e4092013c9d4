// The streams of node:fs, if the program names one. They take longer to build than all the rest, and most use none.
import { linkedFunctions } from "../internal/parts.ts";
import type { fileStreams } from "./streams.ts";

export const { createReadStream, createWriteStream, ReadStream, WriteStream } = linkedFunctions<typeof fileStreams>(
  "fs",
  "createReadStream",
  "createWriteStream",
  "ReadStream",
  "WriteStream",
);
