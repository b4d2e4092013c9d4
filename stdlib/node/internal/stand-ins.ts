// Functions and classes that Node has and ingot lacks. src/modules/stand-ins.ts adds the calls of `addStandIns`.
import { notImplemented } from "../../host/errors.ts";

export function unimplemented(name: string): (...args: unknown[]) => never {
  return function () {
    throw notImplemented(name);
  };
}

export function addStandIns(exports: object, module: string, paths: string): void {
  for (const path of paths.split(" ")) {
    const keys = path.split(".");
    const key = keys.pop()!;
    const holder = keys.reduce((outer, inner) => outer[inner] as Indexable, exports as Indexable);
    // Two modules may share an object.
    if (Object.getOwnPropertyDescriptor(holder, key)?.value) continue;
    const value = Object.defineProperty(unimplemented(`${module}.${path}`), "name", { value: key });
    Object.defineProperty(holder, key, { value, writable: true, enumerable: keys.length === 0, configurable: true });
  }
}
