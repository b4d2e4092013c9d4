// Functions and properties that record their use.
import { invalidType, notImplemented, requireFunction } from "../../host/errors.ts";
import { integerIn, invalidValue, requireBoolean, requireObject } from "../internal/errors.ts";
import { MockPropertyContext } from "./mock-property.ts";
import { MockTimers } from "./mock-timers.ts";

interface Call {
  readonly arguments: unknown[];
  readonly error: unknown;
  readonly result: unknown;
  readonly stack: Error;
  readonly target: unknown;
  readonly this: unknown;
}

interface MockOptions {
  getter?: boolean;
  setter?: boolean;
  times?: int;
}

class MockFunctionContext {
  #calls: Call[] = [];
  #implementation: Callable;
  readonly #once = new Map<int, Callable>();
  readonly #original: Callable;
  readonly #times: number;
  readonly #putBack: (() => void) | undefined;

  constructor(original: Callable, implementation: Callable, times: number, putBack?: () => void) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  get calls(): Call[] {
    return [...this.#calls];
  }

  callCount(): int {
    return this.#calls.length;
  }

  mockImplementation(implementation: unknown): void {
    requireFunction(implementation, "implementation");
    this.#implementation = implementation;
  }

  mockImplementationOnce(implementation: unknown, onCall: unknown = this.#calls.length): void {
    requireFunction(implementation, "implementation");
    this.#once.set(integerIn(onCall, "onCall", this.#calls.length), implementation);
  }

  resetCalls(): void {
    this.#calls = [];
  }

  restore(): void {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }

  #next(): Callable {
    const index = this.#calls.length;
    const implementation = this.#once.get(index) ?? this.#implementation;
    this.#once.delete(index);
    if (index + 1 === this.#times) this.restore();
    return implementation;
  }

  #record(args: unknown[], self: unknown, target: unknown, invoke: (implementation: Callable) => unknown): unknown {
    let result: unknown;
    let error: unknown;
    try {
      return (result = invoke(this.#next()));
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      const call = { arguments: args, error, result, stack: new Error(), target, this: target ? result : self };
      this.#calls.push(Object.assign(Object.create(null), call));
    }
  }

  /** The function that records its calls in `context`, and is otherwise like the original. */
  static wrap(context: MockFunctionContext): Callable {
    return new Proxy(context.#original, {
      apply: (_, self, args) => context.#record(args, self, undefined, (each) => Reflect.apply(each, self, args)),
      construct: (target, args, newTarget) =>
        context.#record(args, undefined, target, (each) => Reflect.construct(each, args, newTarget)) as object,
      get: (target, key, receiver) => (key === "mock" ? context : Reflect.get(target, key, receiver)),
    });
  }
}

function timesOf({ times = Infinity }: MockOptions): number {
  return times === Infinity ? times : integerIn(times, "options.times", 1);
}

function findDescriptor(object: object, key: PropertyKey): PropertyDescriptor | undefined {
  const parent = Object.getPrototypeOf(object);
  return Object.getOwnPropertyDescriptor(object, key) ?? (parent ? findDescriptor(parent, key) : undefined);
}

function requireKey(key: unknown, name: string): asserts key is string | symbol {
  if (typeof key !== "string" && typeof key !== "symbol") throw invalidType(name, "one of type string or symbol", key);
}

function isOptions(value: unknown): value is MockOptions {
  return typeof value === "object" && value !== null;
}

function accessorOptions(kind: "getter" | "setter", options: MockOptions | undefined): MockOptions {
  if (options?.[kind] === false) throw invalidValue(`options.${kind}`, false, "cannot be false");
  return { ...options, [kind]: true };
}

export class MockTracker {
  #contexts: { restore(): void }[] = [];
  #timers: MockTimers | undefined = undefined;

  get timers(): MockTimers {
    return (this.#timers ??= new MockTimers());
  }

  module(): never {
    throw notImplemented("mock.module");
  }

  property(object: unknown, key: unknown, ...replacement: unknown[]): object {
    requireObject(object, "object");
    requireKey(key, "propertyName");
    const context = new MockPropertyContext(object, key, replacement);
    this.#contexts.push(context);
    return new Proxy(object, { get: (target, name) => (name === "mock" ? context : Reflect.get(target, name)) });
  }

  fn(original: unknown = function () {}, implementation: unknown = original, options: unknown = {}): Callable {
    if (isOptions(original)) return this.fn(undefined, undefined, original);
    if (isOptions(implementation)) return this.fn(original, undefined, implementation);
    requireFunction(original, "original");
    requireFunction(implementation, "implementation");
    requireObject(options, "options");
    return this.#track(new MockFunctionContext(original, implementation, timesOf(options)));
  }

  method(object: unknown, key: unknown, implementation?: unknown, options: unknown = {}): Callable {
    if (isOptions(implementation)) return this.method(object, key, undefined, implementation);
    if (typeof object !== "function") requireObject(object, "object");
    requireKey(key, "methodName");
    if (implementation !== undefined) requireFunction(implementation, "implementation");
    requireObject(options, "options");
    const { getter = false, setter = false } = options as MockOptions;
    requireBoolean(getter, "options.getter");
    requireBoolean(setter, "options.setter");
    if (getter && setter) throw invalidValue("options.setter", setter, "cannot be used with 'options.getter'");

    const descriptor = findDescriptor(object, key);
    const field = getter ? "get" : setter ? "set" : "value";
    const original = descriptor?.[field];
    if (typeof original !== "function") throw invalidValue("methodName", original, "must be a method");
    const putBack = (): void => void Object.defineProperty(object, key, descriptor!);
    const mock = this.#track(new MockFunctionContext(original, implementation ?? original, timesOf(options), putBack));
    Object.defineProperty(object, key, { ...descriptor, [field]: mock });
    return mock;
  }

  getter(object: unknown, key: unknown, implementation?: unknown, options?: object): Callable {
    if (isOptions(implementation)) return this.getter(object, key, undefined, implementation);
    return this.method(object, key, implementation, accessorOptions("getter", options));
  }

  setter(object: unknown, key: unknown, implementation?: unknown, options?: object): Callable {
    if (isOptions(implementation)) return this.setter(object, key, undefined, implementation);
    return this.method(object, key, implementation, accessorOptions("setter", options));
  }

  /** The latest first, so that a method that was mocked twice gets its own body back. */
  restoreAll(): void {
    for (const context of this.#contexts.toReversed()) context.restore();
  }

  reset(): void {
    this.restoreAll();
    this.#timers?.reset();
    this.#contexts = [];
  }

  #track(context: MockFunctionContext): Callable {
    this.#contexts.push(context);
    return MockFunctionContext.wrap(context);
  }
}
