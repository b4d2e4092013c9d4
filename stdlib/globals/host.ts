export { globalObject as global } from "../global.ts";
export { consoleObject as console } from "../host/console/console.ts";
export { clearImmediate, setImmediate } from "../host/loop/immediates.ts";
export { queueMicrotask } from "../host/loop/ticks.ts";
export { clearInterval, clearTimeout, setInterval, setTimeout } from "../host/loop/timeouts.ts";
export { performanceObject as performance } from "../host/performance.ts";
export { processObject as process } from "../host/process/process.ts";
