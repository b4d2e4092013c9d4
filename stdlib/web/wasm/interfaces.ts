// What the classes of WebAssembly have in common: the link between an object and its record, and their arguments.
import { defineInterface } from "../interface.ts";

/** An instance makes records, which get their objects only if a program asks. */
export class Wrappers<Entity extends object> {
  readonly #records = new WeakMap<object, Entity>();
  readonly #objects = new WeakMap<Entity, object>();
  readonly #type: { name: string; prototype: object };

  constructor(type: { name: string; prototype: object }) {
    this.#type = type;
    defineInterface(type);
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: `WebAssembly.${type.name}` });
  }

  tie(object: object, record: Entity): object {
    this.#records.set(object, record);
    this.#objects.set(record, object);
    return object;
  }

  objectOf(record: Entity): object {
    return this.#objects.get(record) ?? this.tie(Object.create(this.#type.prototype), record);
  }

  find(value: unknown): Entity | undefined {
    return this.#records.get(value as object);
  }

  recordOf(value: unknown, role = "Receiver"): Entity {
    const record = this.find(value);
    if (!record) throw new TypeError(`${role} is not a WebAssembly.${this.#type.name}`);
    return record;
  }
}

export function toDescriptor(value: unknown, what: string): Indexable {
  if (Object(value) !== value) throw new TypeError(`Argument 0 must be a ${what} descriptor`);
  return value as Indexable;
}

/** An `unsigned long` whose range is enforced. */
export function toCount(value: unknown, name: string): number {
  const count = Math.trunc(+(value as number));
  if (!(count >= 0 && count < 2 ** 32)) throw new TypeError(`${name} must be convertible to a valid number`);
  return count + 0;
}

export function toLimits(descriptor: Indexable, most: number): { minimum: number; maximum: number | undefined } {
  const { address = "i32", initial, maximum: given } = descriptor;
  if (address !== "i32") throw new TypeError("ingot implements only the address type 'i32'");
  const minimum = toCount(initial, "Property 'initial'");
  const maximum = given === undefined ? undefined : toCount(given, "Property 'maximum'");
  if (minimum > most) throw new RangeError(`Property 'initial': value ${minimum} is above the upper bound ${most}`);
  if (minimum > (maximum ?? minimum))
    throw new RangeError(`Property 'maximum': value ${maximum} is below the lower bound ${minimum}`);
  return { minimum, maximum };
}
