// What node:module has for caches of code and for source maps, of which an executable needs neither.
import { invalidType } from "../../host/errors.ts";
import { requireBoolean, requireObject } from "../internal/errors.ts";

/** A compiled program needs no cache, and says so as Node does when the cache is turned off. */
export function enableCompileCache(options: unknown = {}): object {
  if (options === null || (typeof options !== "string" && typeof options !== "object"))
    throw invalidType("cacheDir", "of type string", options);
  return { status: constants.compileCacheStatus.DISABLED };
}

export function getCompileCacheDir(): undefined {
  return undefined;
}

/** With the cache off there is nothing to write, under Node too. */
export function flushCompileCache(): void {}

export const constants = { compileCacheStatus: { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 } };

/** Stack traces give places in the source, and no file has a map of its own. */
export function findSourceMap(): undefined {
  return undefined;
}

let sourceMapsSupport = { enabled: false, nodeModules: false, generatedCode: false };

export function getSourceMapsSupport(): object {
  return Object.freeze({ __proto__: null, ...sourceMapsSupport });
}

/** Stack traces give places in the source whatever this says. */
export function setSourceMapsSupport(enabled: unknown, options: Indexable = {}): void {
  requireBoolean(enabled, "enabled");
  requireObject(options, "options");
  const { nodeModules = false, generatedCode = false } = options;
  requireBoolean(nodeModules, "options.nodeModules");
  requireBoolean(generatedCode, "options.generatedCode");
  sourceMapsSupport = { enabled, nodeModules, generatedCode };
}
