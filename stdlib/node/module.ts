// node:module. This is only a table, so that a program gets no more than the files whose names it imports.
export { builtinModules, isBuiltin } from "./module/builtins.ts";
export {
  constants,
  enableCompileCache,
  findSourceMap,
  flushCompileCache,
  getCompileCacheDir,
  getSourceMapsSupport,
  setSourceMapsSupport,
} from "./module/compile-cache.ts";
export { createRequire } from "./module/create-require.ts";
export {
  _cache,
  _extensions,
  _findPath,
  _initPaths,
  _load,
  _nodeModulePaths,
  _pathCache,
  _resolveFilename,
  _resolveLookupPaths,
  default,
  globalPaths,
  Module,
  stripTypeScriptTypes,
} from "./module/module.ts";
