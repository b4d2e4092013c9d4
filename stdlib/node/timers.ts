// node:timers.
import { clearImmediate, setImmediate } from "../host/loop/immediates.ts";
import { clearInterval, clearTimeout, setInterval, setTimeout } from "../host/loop/timeouts.ts";
import promises from "./timers/promises.ts";

export { clearImmediate, clearInterval, clearTimeout, promises, setImmediate, setInterval, setTimeout };

export default { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval, promises };
