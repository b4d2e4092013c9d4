// A WebAssembly.Module on its way to another thread, which loads the code again.
import { compileRecord, modules } from "../../web/wasm/module.ts";

export function pack(object: object): Uint8Array | undefined {
  return modules.find(object)?.description.bytes;
}

export function unpack(bytes: Uint8Array): object {
  return modules.objectOf(compileRecord(bytes, "Module"));
}
