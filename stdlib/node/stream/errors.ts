// Gives readable-stream's errors their `code` as an own property, so that they print as Node's do.
// Its files take these classes as they load, so this must run before them.
import errors from "readable-stream/lib/ours/errors.js";
import { retitle } from "../../host/errors.ts";

for (const [code, Base] of Object.entries(errors.codes)) {
  errors.codes[code] = function (...args: unknown[]): object {
    const { name, message } = new Base(...args);
    const error = new ({ TypeError, RangeError }[name] ?? Error)(
      message.replace("Buffer or Uint8Array", "Buffer, TypedArray, or DataView"),
    );
    retitle(error as unknown as Indexable, `${name} [${code}]`);
    return Object.assign(error, { code });
  } as unknown as typeof Base;
}
