// The Promise constructor and its prototype (ECMA-262, 27.2.3 to 27.2.5).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { prototypeFor, requireKind, requireObject, speciesConstructor } from "../operations.ts";
import { symbolSpecies, symbolToStringTag } from "../symbol/well-known.ts";
import * as combinators from "./combinators.ts";
import {
  callWithResolvers,
  newCapability,
  newPromiseWithPrototype,
  newTarget,
  promiseOf,
  promiseResolveWith,
  rejectTarget,
  resolveTarget,
} from "./promise.ts";
import { tracer } from "./tracer.ts";

/** @name then @fast */
export function promiseThen(this: unknown, onFulfilled: unknown, onRejected: unknown): object {
  const target = $isPlainPromise(this) ? $newPromise() : derivedTarget(this);
  $performThen(this as object, onFulfilled, onRejected, target);
  return promiseOf(target);
}

function derivedTarget(promise: unknown): object {
  requireKind(promise, Kind.Promise, "Promise.prototype.then");
  const constructor = speciesConstructor(promise, PromiseConstructor);
  tracer?.follow(promise as object);
  return newTarget(constructor);
}

/** @name get [Symbol.species] */
export function promiseSpecies(this: unknown): unknown {
  return this;
}

/** @name resolve @fast */
export function promiseStaticResolve(this: unknown, value: unknown): object {
  requireObject(this, "PromiseResolve");
  return promiseResolveWith(this, value);
}

function thenFinally(promise: PromiseLike<unknown>, constructor: object, onFinally: unknown): unknown {
  const cleanUp = (): PromiseLike<unknown> =>
    promiseResolveWith(constructor, $call0(onFinally, undefined)) as PromiseLike<unknown>;
  return promise.then(
    (value) => cleanUp().then(() => value),
    (reason) =>
      cleanUp().then(() => {
        throw reason;
      }),
  );
}

export const PromisePrototype: object = $builtinObject({
  properties: {
    constructor: () => PromiseConstructor,
    // oxlint-disable-next-line no-thenable
    then: promiseThen,
    catch(this: PromiseLike<unknown>, onRejected: () => unknown): unknown {
      return this.then(undefined, onRejected);
    },
    finally(this: PromiseLike<unknown>, onFinally: undefined): unknown {
      requireObject(this, "Promise.prototype.finally");
      const constructor = speciesConstructor(this, PromiseConstructor);
      if (typeof onFinally !== "function") return this.then(onFinally, onFinally);
      return thenFinally(this, constructor, onFinally);
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Promise"),
  },
});

export const PromiseConstructor: object = $builtinFunction({
  name: "Promise",
  length: 1,
  prototype: PromisePrototype,
  call(): never {
    throw typeError("Promise constructor cannot be invoked without 'new'");
  },
  construct(this: unknown, executor: unknown): object {
    if (typeof executor !== "function") throw typeError(`Promise resolver ${describe(executor)} is not a function`);
    const promise =
      this === PromiseConstructor ? $newPromise() : newPromiseWithPrototype(prototypeFor(this, PromisePrototype));
    callWithResolvers(promise, executor, undefined);
    return promise;
  },
  properties: {
    ...combinators,
    resolve: promiseStaticResolve,
    withResolvers(this: unknown): object {
      requireObject(this, "Promise.withResolvers");
      const { promise, resolve, reject } = newCapability(this);
      return { promise, resolve, reject };
    },
    reject(this: unknown, reason: unknown): object {
      requireObject(this, "PromiseReject");
      const target = newTarget(this);
      rejectTarget(target, reason);
      return promiseOf(target);
    },
    try(this: unknown, callback: unknown, ...args: unknown[]): object {
      requireObject(this, "Promise.try");
      const target = newTarget(this);
      let value: unknown;
      try {
        value = $apply(callback, undefined, args);
      } catch (error) {
        rejectTarget(target, error);
        return promiseOf(target);
      }
      resolveTarget(target, value);
      return promiseOf(target);
    },
    [symbolSpecies]: $withAttrs(Attr.Accessor | Attr.Configurable, promiseSpecies),
  },
});
