// The default export of node:fs.
import { toUnixTimestamp } from "./arguments.ts";
import * as callbacks from "./callbacks.ts";
import { constants } from "./constants.ts";
import { Dir } from "./dir.ts";
import { glob, globSync } from "./glob.ts";
import * as linked from "./linked.ts";
import { realpath, realpathSync } from "./realpath.ts";
import { Dirent, Stats } from "./stats.ts";
import promises from "./promises-module.ts";
import { published } from "./published.ts";
import * as sync from "./sync.ts";
import { unwatchFile, watchFile } from "./watch-file.ts";
import { watch } from "./watch.ts";

const fs = {
  ...callbacks,
  ...sync,
  ...linked,
  watch,
  watchFile,
  unwatchFile,
  glob,
  globSync,
  realpath,
  realpathSync,
  promises,
  Dir,
  Dirent,
  Stats,
  constants,
  _toUnixTimestamp: toUnixTimestamp,
};

published.module = fs;

export default fs;
