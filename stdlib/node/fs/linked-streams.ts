// The streams of node:fs, if the program names one. They take longer to build than all the rest, and most use none.
import { findPart } from "../internal/parts.ts";
import { unimplemented } from "../internal/stand-ins.ts";
import type { fileStreams } from "./streams.ts";

type Streams = typeof fileStreams;

const NAMES = ["createReadStream", "createWriteStream", "ReadStream", "WriteStream"];

function standIns(): Streams {
  const entries = NAMES.map((name) => [name, unimplemented(`Reaching fs.${name} by a computed name`)]);
  return Object.fromEntries(entries);
}

export const { createReadStream, createWriteStream, ReadStream, WriteStream } =
  findPart<Streams>(...NAMES) ?? standIns();
