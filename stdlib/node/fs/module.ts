// The default export of node:fs.
import { findPart } from "../internal/parts.ts";
import { unimplemented } from "../internal/stand-ins.ts";
import { toUnixTimestamp } from "./arguments.ts";
import * as callbacks from "./callbacks.ts";
import { constants } from "./constants.ts";
import { Dir } from "./dir.ts";
import { glob, globSync } from "./glob.ts";
import { Dirent, Stats } from "./stats.ts";
import promises from "./promises-module.ts";
import * as sync from "./sync.ts";
import { unwatchFile, watch, watchFile } from "./watch.ts";

const STREAM_NAMES = ["createReadStream", "createWriteStream", "ReadStream", "WriteStream"];

/** Streams take longer to build than all the rest, and most programs use none. */
const streams =
  findPart<object>(...STREAM_NAMES) ??
  Object.fromEntries(STREAM_NAMES.map((name) => [name, unimplemented(`Reaching fs.${name} by a computed name`)]));

export default {
  ...callbacks,
  ...sync,
  ...streams,
  watch,
  watchFile,
  unwatchFile,
  glob,
  globSync,
  promises,
  Dir,
  Dirent,
  Stats,
  constants,
  _toUnixTimestamp: toUnixTimestamp,
};
