export { consoleObject as console } from "../host/console/console.ts";
export { processObject as process } from "../host/process/process.ts";
