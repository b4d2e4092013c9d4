// Applies the decorators of `experimentalDecorators`, last first. A truthy result replaces what was decorated.
import { ObjectConstructor } from "../object/object.ts";

type Decorator = ((...args: unknown[]) => unknown) | undefined;

interface Reflection {
  getOwnPropertyDescriptor(target: object, key: PropertyKey): unknown;
  defineProperty(target: object, key: PropertyKey, descriptor: unknown): void;
}

export function parameterDecorator(index: int, decorator: Decorator): Decorator {
  return (target, key) => void decorator!(target, key, index);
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
