// The global `WebAssembly`.
import { Attr } from "../../../layout/kinds.ts";
import { invalidType } from "../../host/errors.ts";
import { typeError } from "../../node/internal/errors.ts";
import { CompileError, LinkError, RuntimeError } from "./errors.ts";
import { Exception, JSTag, Tag } from "./exceptions.ts";
import { Global } from "./global.ts";
import { Instance, instances, instantiateRecord } from "./instance.ts";
import { Memory } from "./memory.ts";
import { compileRecord, isValid, Module, type ModuleRecord, modules, refuseOptions, toBytes } from "./module.ts";
import { Table } from "./table.ts";

/** Naming the class would link `fetch` into every program that has WebAssembly. */
interface Response {
  readonly [Symbol.toStringTag]?: string;
  readonly headers: { get(name: string): string | null };
  readonly ok: boolean;
  readonly status: int;
  readonly bodyUsed: boolean;
  arrayBuffer(): Promise<ArrayBuffer>;
}

async function bytesOfResponse(source: unknown): Promise<ArrayBuffer> {
  const response = (await source) as Response;
  const refusal = (problem: string): Error => typeError("ERR_WEBASSEMBLY_RESPONSE", `WebAssembly response ${problem}`);
  if (response?.[Symbol.toStringTag] !== "Response")
    throw invalidType("source", "an instance of Response or an Promise resolving to Response", response);
  const type = response.headers.get("Content-Type");
  if (type !== "application/wasm") throw refusal(`has unsupported MIME type '${type}'`);
  if (!response.ok) throw refusal(`has status code ${response.status}`);
  if (response.bodyUsed) throw refusal("body has already been used");
  return response.arrayBuffer();
}

/** The work is done at once, but the result comes in a later job. */
async function compileSource(source: unknown, options: unknown, caller: string): Promise<ModuleRecord> {
  refuseOptions(options);
  return compileRecord(toBytes(source, caller), caller);
}

async function compile(source: unknown, options: unknown = undefined): Promise<object> {
  return modules.objectOf(await compileSource(source, options, "compile"));
}

async function instantiate(
  source: unknown,
  imports: unknown = undefined,
  options: unknown = undefined,
): Promise<object> {
  const given = modules.find(source);
  const module = given ?? (await compileSource(source, options, "instantiate"));
  const instance = instances.objectOf(instantiateRecord(module, imports, "instantiate"));
  return given ? instance : { module: modules.objectOf(module), instance };
}

const functions = {
  compile,
  validate(source: unknown, options: unknown = undefined): boolean {
    refuseOptions(options);
    return isValid(toBytes(source, "validate"));
  },
  instantiate,
  async compileStreaming(source: unknown, options: unknown = undefined): Promise<object> {
    return compile(await bytesOfResponse(source), options);
  },
  async instantiateStreaming(
    source: unknown,
    imports: unknown = undefined,
    options: unknown = undefined,
  ): Promise<object> {
    return instantiate(await bytesOfResponse(source), imports, options);
  },
};

export const WebAssembly: object = functions;

const hidden = {
  Module,
  Instance,
  Table,
  Memory,
  Global,
  Tag,
  JSTag,
  Exception,
  CompileError,
  LinkError,
  RuntimeError,
};
for (const [name, value] of Object.entries(hidden)) $defineData(WebAssembly, name, value, Attr.Hidden);
$defineData(WebAssembly, Symbol.toStringTag, "WebAssembly", Attr.Configurable);
