// Gives readable-stream's errors their `code` as an own property, so that they print as Node's do.
// Its files take these classes as they load, so this must run before them.
import errors from "readable-stream/lib/ours/errors.js";
import { plainError, rangeError, typeError } from "../internal/errors.ts";

for (const [code, Base] of Object.entries(errors.codes)) {
  errors.codes[code] = function (...args: unknown[]): object {
    const { name, message } = new Base(...args);
    const create = name === "TypeError" ? typeError : name === "RangeError" ? rangeError : plainError;
    return create(code, message.replace("Buffer or Uint8Array", "Buffer, TypedArray, or DataView"));
  } as unknown as typeof Base;
}
