export { consoleObject as console } from "../host/console.ts";
export { processObject as process } from "../host/process.ts";
