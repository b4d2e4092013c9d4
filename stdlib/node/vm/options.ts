// The options that the functions of node:vm share.
import type { ImportAttributes, Origin } from "../../../layout/dynamic.ts";
import { ModuleRecord } from "../../es/module/record.ts";
import { invalidType, requireString } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { requireBoolean, requireIntegerIn, typeError } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";

export const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol("vm_dynamic_import_main_context_default");

export interface CompileOptions {
  readonly filename?: unknown;
  readonly lineOffset?: unknown;
  readonly columnOffset?: unknown;
  readonly cachedData?: unknown;
  readonly produceCachedData?: unknown;
  readonly importModuleDynamically?: unknown;
}

const [MIN_INT32, MAX_INT32] = [-(2 ** 31), 2 ** 31 - 1];

export function readOrigin(text: string, options: CompileOptions, defaultName: string): Origin {
  const { filename = defaultName, lineOffset = 0, columnOffset = 0 } = options;
  requireString(filename, "options.filename");
  requireIntegerIn(lineOffset, "options.lineOffset", MIN_INT32, MAX_INT32);
  requireIntegerIn(columnOffset, "options.columnOffset", MIN_INT32, MAX_INT32);
  return { path: filename, text, lineOffset, columnOffset };
}

/** There is no code to keep, so cached data only tells which text it was made for. */
export function cachedDataFor(text: string): Buffer {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return Buffer.from(`ingot ${text.length} ${hash}`);
}

/** The properties by which a script or a function reports on its cached data. */
export function describeCachedData(text: string, { cachedData, produceCachedData = false }: CompileOptions): object {
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData))
    throw invalidType("options.cachedData", "an instance of Buffer, TypedArray, or DataView", cachedData);
  requireBoolean(produceCachedData, "options.produceCachedData");
  if (!cachedData) return produceCachedData ? { cachedData: cachedDataFor(text), cachedDataProduced: true } : {};
  const given = new Uint8Array(cachedData.buffer, cachedData.byteOffset, cachedData.byteLength);
  return { cachedDataRejected: !cachedDataFor(text).equals(given) };
}

/** On whose behalf `import()` asks. `owner` gives the script or the function. */
export function referrerFor(
  { path }: Origin,
  { importModuleDynamically: hook }: CompileOptions,
  owner: () => object,
): ModuleRecord {
  if (hook !== undefined && hook !== USE_MAIN_CONTEXT_DEFAULT_LOADER && typeof hook !== "function")
    throw invalidType("options.importModuleDynamically", "of type function", hook);
  const record = new ModuleRecord(() => {}, "commonjs", resolve(path.replace(/^file:\/\//, "") || "[vm]"), []);
  if (hook === USE_MAIN_CONTEXT_DEFAULT_LOADER) return record;
  record.importer = (specifier: string, attributes: ImportAttributes): unknown => {
    if (!hook)
      throw typeError("ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING", "A dynamic import callback was not specified.");
    return hook(specifier, owner(), attributes, "evaluation");
  };
  return record;
}
