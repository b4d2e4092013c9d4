// node:vm.
import { createContext, DONT_CONTEXTIFY, isContext } from "./vm/context.ts";
import { compileFunction } from "./vm/function.ts";
import { USE_MAIN_CONTEXT_DEFAULT_LOADER } from "./vm/options.ts";
import { createScript, runInContext, runInNewContext, runInThisContext, Script } from "./vm/script.ts";

export const constants = Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY });

export {
  compileFunction,
  createContext,
  createScript,
  isContext,
  runInContext,
  runInNewContext,
  runInThisContext,
  Script,
};
export default {
  Script,
  createContext,
  createScript,
  runInContext,
  runInNewContext,
  runInThisContext,
  isContext,
  compileFunction,
  constants,
};
