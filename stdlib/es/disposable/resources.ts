// The resources of a block with `using`, or of a disposable stack, and their disposal (DisposeResources).
import { suppressedError } from "../error/compound.ts";
import { typeError } from "../error/create.ts";
import { describe } from "../error/describe.ts";
import { isObject } from "../operations.ts";
import { symbolAsyncDispose, symbolDispose } from "../symbol/well-known.ts";

interface Resource {
  readonly value: unknown;
  /** Undefined for `await using` of null or undefined, which only asks for one await. */
  readonly method: unknown;
  readonly isAsync: boolean;
  readonly previous: Resource | undefined;
}

export interface ResourceScope {
  last: Resource | undefined;
  hasFailed: boolean;
  error: unknown;
  needsAwait: boolean;
  hasAwaited: boolean;
  pending: unknown;
}

export function newResourceScope(): ResourceScope {
  return {
    last: undefined,
    hasFailed: false,
    error: undefined,
    needsAwait: false,
    hasAwaited: false,
    pending: undefined,
  };
}

export function addDisposer(scope: ResourceScope, value: unknown, method: unknown, isAsync: boolean): void {
  scope.last = { value, method, isAsync, previous: scope.last };
}

function disposerOf(value: unknown, key: symbol): unknown {
  if (!isObject(value)) throw typeError("An object is expected with `using` declarations");
  return value[key];
}

function requireDisposer(method: unknown, key: symbol): unknown {
  if (typeof method !== "function") throw typeError(`${describe(key)} is not a function`);
  return method;
}

export function addResource(scope: ResourceScope, value: unknown): unknown {
  if (value === undefined || value === null) return value;
  addDisposer(scope, value, requireDisposer(disposerOf(value, symbolDispose), symbolDispose), false);
  return value;
}

function asyncDisposerOf(value: unknown): unknown {
  const method = disposerOf(value, symbolAsyncDispose);
  if (method !== undefined && method !== null) return requireDisposer(method, symbolAsyncDispose);
  const synchronous = requireDisposer(disposerOf(value, symbolDispose), symbolAsyncDispose);
  return async (): Promise<void> => {
    $call0(synchronous, value);
  };
}

export function addAsyncResource(scope: ResourceScope, value: unknown): unknown {
  addDisposer(scope, value, value === undefined || value === null ? undefined : asyncDisposerOf(value), true);
  return value;
}

/** Records an error of the block or of a disposal. It suppresses any earlier one. */
export function failResourceScope(scope: ResourceScope, error: unknown): void {
  scope.error = scope.hasFailed
    ? suppressedError(error, scope.error, "An error was suppressed during disposal")
    : error;
  scope.hasFailed = true;
}

/**
 * Disposes of resources, last first, until `pendingDisposal` must be awaited, and then returns true. At the
 * end it returns false, or throws the scope's error.
 */
export function stepAsyncDisposal(scope: ResourceScope): boolean {
  scope.pending = undefined;
  for (;;) {
    const resource = scope.last;
    if (scope.needsAwait && !scope.hasAwaited && (resource === undefined || !resource.isAsync)) {
      scope.needsAwait = false;
      return true;
    }
    if (resource === undefined) break;
    scope.last = resource.previous;
    if (resource.method === undefined) {
      scope.needsAwait = true;
      continue;
    }
    try {
      const result = $call0(resource.method, resource.value);
      if (!resource.isAsync) continue;
      scope.pending = result;
      scope.hasAwaited = true;
      return true;
    } catch (error) {
      failResourceScope(scope, error);
    }
  }
  if (scope.hasFailed) throw scope.error;
  return false;
}

export function pendingDisposal(scope: ResourceScope): unknown {
  return scope.pending;
}

/** For a scope with no asynchronous resource, which never has anything to await. */
export function disposeResources(scope: ResourceScope): void {
  stepAsyncDisposal(scope);
}
