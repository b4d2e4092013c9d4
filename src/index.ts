// The bundle: the package's interface, and what the command and this project's own tools need besides.
export * from "./api.ts";
export { describeNodeModules } from "./check/node-modules.ts";
export { main } from "./cli/main.ts";
export { Build, type BuildOptions } from "./driver/build.ts";
export { loadLibrary } from "./driver/library.ts";
export { PASS_NAMES } from "./opt/passes.ts";
export { loopContracts } from "./report/contract.ts";
