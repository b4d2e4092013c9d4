export { runProgram } from "../host/run.ts";
