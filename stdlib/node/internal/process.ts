// `process` for the packages that ingot depends on. node:process reads `stdin` for its named export, and that is
// a stream, so it cannot be loaded while streams are.
import { processObject } from "../../host/process/process.ts";

export default processObject;
