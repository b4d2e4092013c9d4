export { argumentAt, createMappedArguments, isSliceCall, missingArgument } from "../es/arguments.ts";
export { evalDirectly, evalFunction, explainNoCompiler } from "../es/dynamic.ts";
export { functionApply, FunctionConstructor } from "../es/function/function.ts";
export * from "../es/global-scope.ts";
export { requireIteratorResult } from "../es/iterator/protocol.ts";
export {
  commonJsExport,
  exportJson,
  loadCommonJs,
  moduleObject,
  requireFunction,
  runMainModule,
} from "../es/module/commonjs.ts";
export {
  defineCarriedFiles,
  defineLazyGlobal,
  defineLazyPart,
  defineLoader,
  defineUnlinkedGlobals,
  exportOf,
} from "../es/module/parts.ts";
export { importDynamically, importMeta } from "../es/module/import.ts";
export { createNamespace } from "../es/module/namespace.ts";
export { addFailedRequest, addRequest, newModule } from "../es/module/record.ts";
export { getMethod } from "../es/operations.ts";
export * from "../es/scopes.ts";
export * from "../es/syntax.ts";
export {
  addAsyncResource,
  addResource,
  disposeResources,
  failResourceScope,
  newResourceScope,
  pendingDisposal,
  stepAsyncDisposal,
} from "../es/disposable/resources.ts";
