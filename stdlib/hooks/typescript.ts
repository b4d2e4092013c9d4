export {
  addAsyncResource,
  addResource,
  disposeResources,
  failResourceScope,
  newResourceScope,
  pendingDisposal,
  stepAsyncDisposal,
} from "../es/disposable/resources.ts";
export { throwCircularJson, throwJsonSyntaxError } from "../es/json/errors.ts";
export { prepareForJson, prepareJsonRoot, proxiedArrayLength } from "../es/json/stringify.ts";
export * from "../es/typescript/decorators.ts";
export * from "../es/typescript/legacy-decorators.ts";
export * from "../es/typescript/syntax.ts";
