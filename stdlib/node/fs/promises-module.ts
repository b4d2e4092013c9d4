// The default export of node:fs/promises.
import { constants } from "./constants.ts";
import { open } from "./file-handle.ts";
import { iterateGlob } from "./glob.ts";
import * as promised from "./promised.ts";
import { iterateChanges } from "./watch.ts";

export default { ...promised, open, glob: iterateGlob, watch: iterateChanges, constants };
