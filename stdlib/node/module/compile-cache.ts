// What node:module has for caches of code and for source maps, of which an executable needs neither.

/** A compiled program needs no cache, and says so as Node does when the cache is turned off. */
export function enableCompileCache(): object {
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
