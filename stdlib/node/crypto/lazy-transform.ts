// A Transform that is set up only if it is used as a stream, which few hashes and ciphers are.
import { Transform } from "../stream.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";

const STATES = ["_readableState", "_writableState"];

class Methods extends Transform {
  declare _options: object | undefined;
}

export const LazyTransform = constructorOf(Methods, function LazyTransform(options?: object): void {
  this._options = options;
});

function define(stream: object, name: string, value: unknown): void {
  Object.defineProperty(stream, name, { value, writable: true, enumerable: true, configurable: true });
}

for (const name of STATES) {
  Object.defineProperty(Methods.prototype, name, {
    get(this: Methods & Indexable): unknown {
      for (const each of STATES) define(this, each, undefined);
      initializeAs(Transform, this, { ...this._options, decodeStrings: false });
      return this[name];
    },
    set(this: Methods, value: unknown): void {
      define(this, name, value);
    },
    configurable: true,
  });
}
