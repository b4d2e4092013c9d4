// The default export of node:fs/promises.
import { constants } from "./constants.ts";
import { open } from "./file-handle.ts";
import * as promised from "./promised.ts";

export default { ...promised, open, constants };
