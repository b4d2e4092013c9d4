// `mock.property`: a property that records each read and write.
import { integerIn, invalidValue } from "../internal/errors.ts";

interface Access {
  readonly type: "get" | "set";
  readonly value: unknown;
  readonly stack: Error;
}

export class MockPropertyContext {
  #accesses: Access[] = [];
  #value: unknown;
  readonly #once = new Map<int, unknown>();
  readonly #object: object;
  readonly #key: PropertyKey;
  readonly #original: PropertyDescriptor;

  /** `replacement` is empty to keep the value. */
  constructor(object: object, key: PropertyKey, replacement: unknown[]) {
    const original = Object.getOwnPropertyDescriptor(object, key);
    if (!original) throw invalidValue("propertyName", key, "is not a property of the object");
    this.#object = object;
    this.#key = key;
    this.#original = original;
    this.#value = replacement.length > 0 ? replacement[0] : Reflect.get(object, key);
    Object.defineProperty(object, key, {
      get: () => this.#record("get", this.#value),
      set: this.mockImplementation.bind(this),
    });
  }

  #record(type: Access["type"], usual: unknown): unknown {
    const index = this.#accesses.length;
    const value = this.#once.has(index) ? this.#once.get(index) : usual;
    this.#once.delete(index);
    this.#accesses.push(Object.assign(Object.create(null), { type, value, stack: new Error() }));
    return value;
  }

  get accesses(): Access[] {
    return [...this.#accesses];
  }

  accessCount(): int {
    return this.#accesses.length;
  }

  mockImplementation(value: unknown): void {
    if (!this.#original.writable) throw invalidValue("propertyName", this.#key, "cannot be set");
    this.#value = this.#record("set", value);
  }

  mockImplementationOnce(value: unknown, onAccess: unknown = this.#accesses.length): void {
    this.#once.set(integerIn(onAccess, "onAccess", this.#accesses.length), value);
  }

  resetAccesses(): void {
    this.#accesses = [];
  }

  restore(): void {
    Object.defineProperty(this.#object, this.#key, this.#original);
  }
}
