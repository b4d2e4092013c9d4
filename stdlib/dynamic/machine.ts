// The run-time compiler, set to work on this executable.
import { createCompiler } from "#compiler";
import type { Entry } from "../../layout/dynamic.ts";
import { isAsync } from "../es/module/evaluate.ts";
import { createNamespace } from "../es/module/namespace.ts";
import type { ModuleRecord } from "../es/module/record.ts";

export const compiler = createCompiler<ModuleRecord>({
  library: $compilerLibrary(),
  isPositionIndependent: $imageBase() !== 0,
  imageBase: $imageBase(),
  encodeUtf8(text) {
    const bytes = new Uint8Array($utf8Length(text));
    $encodeUtf8(bytes, 0, bytes.length, text);
    return bytes;
  },
  addressOfSymbol: (index) => $linkedAddress(index),
  intern(text) {
    const atom = $toKey(text);
    return [atom, $addressOf(atom)];
  },
  reserve(codeBytes, dataBytes) {
    $reserveCode(codeBytes, dataBytes);
    return [$reservedAddress(true), $reservedAddress(false)];
  },
  install: (code, data) => $installCode(code, data) as Entry,
  createNamespace,
  isAsync,
});
