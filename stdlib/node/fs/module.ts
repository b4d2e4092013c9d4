// The default export of node:fs.
import { toUnixTimestamp } from "./arguments.ts";
import * as callbacks from "./callbacks.ts";
import { constants } from "./constants.ts";
import { Dir } from "./dir.ts";
import { Dirent, Stats } from "./stats.ts";
import promises from "./promises-module.ts";
import * as streams from "./streams.ts";
import * as sync from "./sync.ts";
import * as watching from "./watch.ts";

export default {
  ...callbacks,
  ...sync,
  ...streams,
  ...watching,
  promises,
  Dir,
  Dirent,
  Stats,
  constants,
  _toUnixTimestamp: toUnixTimestamp,
};
