// Applies the decorators of `experimentalDecorators`, last first. A truthy result replaces what was decorated.
import { globalObject } from "../../global.ts";
import { ObjectConstructor } from "../object/object.ts";

type Decorator = ((...args: unknown[]) => unknown) | undefined;

interface Reflection {
  getOwnPropertyDescriptor(target: object, key: PropertyKey): unknown;
  defineProperty(target: object, key: PropertyKey, descriptor: unknown): void;
}

export function parameterDecorator(index: int, decorator: Decorator): Decorator {
  return (target, key) => void decorator!(target, key, index);
}

/** There is none unless the program has loaded a library that adds `Reflect.metadata`. */
export function metadataDecorator(key: string, value: unknown): Decorator {
  const reflect = (globalObject as Indexable).Reflect as { metadata?: unknown };
  return typeof reflect.metadata === "function" ? reflect.metadata(key, value) : undefined;
}

/** A global may be only a type. A class may not be ready in a cycle of imports, where CommonJS gives undefined. */
export function constructorForMetadata(read: () => unknown, isClass: boolean): unknown {
  try {
    const value = read();
    return typeof value === "function" ? value : ObjectConstructor;
  } catch {
    return isClass ? undefined : ObjectConstructor;
  }
}

export function decorateLegacyClass(decorators: Decorator[], target: unknown): unknown {
  for (let i: int = decorators.length - 1; i >= 0; i--) {
    const decorator = decorators[i];
    if (decorator) target = decorator(target) || target;
  }
  return target;
}

function decorateMember(decorators: Decorator[], target: object, key: PropertyKey, descriptor: unknown): void {
  for (let i: int = decorators.length - 1; i >= 0; i--) {
    const decorator = decorators[i];
    if (decorator) descriptor = decorator(target, key, descriptor) || descriptor;
  }
  if (descriptor) (ObjectConstructor as Reflection).defineProperty(target, key, descriptor);
}

export function decorateLegacyField(decorators: Decorator[], target: object, key: PropertyKey): void {
  decorateMember(decorators, target, key, undefined);
}

export function decorateLegacyMethod(decorators: Decorator[], target: object, key: PropertyKey): void {
  decorateMember(decorators, target, key, (ObjectConstructor as Reflection).getOwnPropertyDescriptor(target, key));
}
