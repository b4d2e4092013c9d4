// The bundle: the package's interface, and what the command and this project's own tools need besides.
export * from "./api.ts";
export { describeNodeModules } from "./check/node-modules.ts";
export { main } from "./cli/main.ts";
export { Build, type BuildOptions } from "./driver/build.ts";
export { cachedHeaders, cacheFolder } from "./driver/cache.ts";
export { prebuiltEntries } from "./driver/prebuilt.ts";
export { Rebuilds } from "./driver/rebuilds.ts";
export { loadLibrary } from "./driver/library.ts";
export { HOST, TARGETS } from "./driver/targets.ts";
export { parseGraph } from "./ir/parser.ts";
export { printGraph } from "./ir/printer.ts";
export { verifyGraph } from "./ir/verifier.ts";
export { FastGraph } from "./opt/fast-graph.ts";
export { ORDER, PASS_NAMES, PASSES } from "./opt/passes.ts";
export { REWRITES } from "./opt/rewrites.ts";
export { loopContracts } from "./report/contract.ts";
