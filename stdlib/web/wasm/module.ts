// WebAssembly.Module.
import { decodeModule, INVALID_MODULE, type WasmModule } from "#wasm/describe";
import { notImplemented } from "../../host/errors.ts";
import { requireLinked } from "../../node/internal/entries.ts";
import { isAnyArrayBuffer } from "../../node/util/types.ts";
import { kClone } from "../interface.ts";
import type * as Compiler from "./compiler.ts";
import { CompileError } from "./errors.ts";
import { Wrappers } from "./interfaces.ts";

/** By ExternalKind. */
const KIND_NAMES = ["function", "table", "memory", "global", "tag"];

export interface ModuleRecord {
  readonly description: WasmModule;
  /** The owner of its block of code. */
  readonly code: ArrayBuffer;
}

const compiler = (): typeof Compiler => requireLinked("wasm-compiler", "WebAssembly's compiler");
const isRefusal = (error: unknown): error is Error => (error as Error).name === INVALID_MODULE;

/** A copy, since the program may change its own. */
export function toBytes(source: unknown, caller: string): Uint8Array {
  if (ArrayBuffer.isView(source))
    return source.byteLength > 0
      ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice()
      : new Uint8Array();
  if (!isAnyArrayBuffer(source)) throw new TypeError(`WebAssembly.${caller}(): Argument 0 must be a buffer source`);
  return (source as ArrayBuffer).byteLength > 0 ? new Uint8Array(source as ArrayBuffer).slice() : new Uint8Array();
}

export function refuseOptions(options: unknown): void {
  const { builtins = [], importedStringConstants } = (options ?? {}) as {
    builtins?: unknown[];
    importedStringConstants?: unknown;
  };
  if (builtins.length > 0 || importedStringConstants)
    throw notImplemented("Compiling WebAssembly with built-in imports");
}

export function compileRecord(bytes: Uint8Array, caller: string): ModuleRecord {
  if (!$canRunWasm()) throw notImplemented("WebAssembly on an x86-64 processor without SSE 4.2");
  try {
    return {
      description: decodeModule(bytes),
      code:
        $findWasmCode(bytes) ?? $loadWasmCode(compiler().compileModule(bytes, $architectureName() as "x64" | "arm64")),
    };
  } catch (error) {
    throw isRefusal(error) ? new CompileError(`WebAssembly.${caller}(): ${error.message}`) : error;
  }
}

export function isValid(bytes: Uint8Array): boolean {
  try {
    if (!$findWasmCode(bytes)) compiler().validateModule(bytes);
    return true;
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}

export class Module {
  constructor(source: unknown, options: unknown = undefined) {
    refuseOptions(options);
    modules.tie(this, compileRecord(toBytes(source, "Module"), "Module"));
  }

  static imports(module: unknown): object[] {
    const { imports } = modules.recordOf(module, "Argument 0").description;
    return imports.map(({ module: from, name, kind }) => ({ module: from, name, kind: KIND_NAMES[kind] }));
  }

  static exports(module: unknown): object[] {
    return modules
      .recordOf(module, "Argument 0")
      .description.exports.map(({ name, kind }) => ({ name, kind: KIND_NAMES[kind] }));
  }

  static customSections(module: unknown, wanted: unknown): ArrayBufferLike[] {
    const { customSections } = modules.recordOf(module, "Argument 0").description;
    if (wanted === undefined) throw new TypeError("WebAssembly.Module.customSections(): Argument 1 is required");
    return customSections.filter(({ name }) => name === `${wanted}`).map(({ bytes }) => bytes.slice().buffer);
  }

  [kClone](): object {
    return modules.objectOf({ ...modules.recordOf(this) });
  }
}

export const modules = new Wrappers<ModuleRecord>(Module);
