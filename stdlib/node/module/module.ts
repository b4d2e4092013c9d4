// node:module as one object, which is the class `Module`.
import { deferred, findPart, requirePart } from "../internal/parts.ts";
import { builtinModules, isBuiltin } from "./builtins.ts";
import * as compileCache from "./compile-cache.ts";
import { createRequire } from "./create-require.ts";
import { Module as Loading } from "./loader.ts";

const wrapper = ["(function (exports, require, module, __filename, __dirname) { ", "\n});"];

export const Module = Object.assign(Loading, {
  isBuiltin,
  createRequire,
  Module: Loading,
  builtinModules,
  ...compileCache,
  stripTypeScriptTypes:
    findPart("stripTypeScriptTypes") ?? deferred("stripTypeScriptTypes", () => requirePart("stripTypeScriptTypes")),
  wrapper,
  wrap: (script: string): string => wrapper[0] + script + wrapper[1],
});

export const {
  _cache,
  _extensions,
  _findPath,
  _initPaths,
  _load,
  _nodeModulePaths,
  _pathCache,
  _resolveFilename,
  _resolveLookupPaths,
  globalPaths,
  stripTypeScriptTypes,
} = Module;
export default Module;
