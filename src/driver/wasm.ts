// Compiles the WebAssembly modules that the build can see. An executable finds the code by the module's bytes.
import { readFileSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type * as ast from "oxc-parser";
import { writeTable } from "../emit/data.ts";
import type { Unit } from "../emit/unit.ts";
import { isInternal, type Module } from "../modules/graph.ts";
import { namedWasmFiles, PathReader } from "../modules/nearby-files.ts";
import { constantText, forEachNode } from "../modules/walk.ts";
import type { Processor } from "../target/processors.ts";
import { compileModule } from "../wasm/compile.ts";
import { INVALID_MODULE } from "../wasm/module.ts";
import { cached, digest } from "./cache.ts";
import type { EmbeddedFile } from "./embed.ts";
import { COMPILER_DIGEST } from "./installation.ts";

const LOADER = "stdlib/web/wasm/module.ts";
/** A module's first bytes, in base 64 or as numbers, or else the end of its file's name. */
const SIGN_OF_MODULE = /AGFzbQ|\b(?:97|0x61),\s*(?:115|0x73)\b|\.wasm\b/;
const IN_BASE_64 = /^(?:data:[\w/-]+;base64,)?(AGFzbQ[\w+/=\s-]+)$/;
const MAGIC = Buffer.from("\0asm");

export interface CompiledWasm {
  readonly bytes: Buffer;
  readonly code: Buffer;
}

function bytesIn({ elements }: ast.ArrayExpression): Buffer | undefined {
  const numbers = elements.map((each) =>
    each?.type === "Literal" && typeof each.value === "number" ? each.value : NaN,
  );
  return numbers.some(Number.isNaN) ? undefined : Buffer.from(numbers);
}

function candidatesIn(module: Module): Buffer[] {
  const { source, program, format } = module;
  if (isInternal(module) || !SIGN_OF_MODULE.test(source.text)) return [];
  const found: (Buffer | undefined)[] = [];
  const files = new Set(namedWasmFiles(module));
  const noteText = (text = ""): void => void found.push(Buffer.from(IN_BASE_64.exec(text)?.[1] ?? "", "base64"));
  if (format === "json") for (const [, text] of source.text.matchAll(/"(AGFzbQ[^"]+)"/g)) noteText(text);
  const paths = new PathReader(module);
  forEachNode(program, (node) => {
    if (node.type === "ArrayExpression") found.push(bytesIn(node));
    else if (node.type === "Literal" || node.type === "TemplateLiteral") noteText(constantText(node));
    const path = /^(?:Call|New|Binary)Expression|TemplateLiteral$/.test(node.type) ? paths.valueOf(node) : "";
    if (path.endsWith(".wasm") && isAbsolute(path)) files.add(path);
  });
  for (const path of files) if (statSync(path, { throwIfNoEntry: false })?.isFile()) found.push(readFileSync(path));
  return found.filter((bytes) => bytes !== undefined);
}

/** One that is not valid is left for the executable to refuse. */
export async function compileVisibleWasm(
  modules: readonly Module[],
  embedded: readonly EmbeddedFile[],
  processor: Processor,
): Promise<CompiledWasm[]> {
  if (!modules.some(({ ownPath }) => ownPath === LOADER)) return [];
  const candidates = [...modules.flatMap(candidatesIn), ...embedded.map(({ contents }) => contents)];
  const compiler = digest(readFileSync(COMPILER_DIGEST), processor);
  const visible = candidates.filter((bytes) => MAGIC.equals(bytes.subarray(0, MAGIC.length)));
  const compiled: CompiledWasm[] = [];
  for (const [name, bytes] of new Map(visible.map((each) => [`${digest(compiler, each)}.wasm-code`, each]))) {
    try {
      compiled.push({
        bytes,
        code: (await cached("objects", name, () => Buffer.from(compileModule(bytes, processor)))).contents,
      });
    } catch (error) {
      if ((error as Error).name !== INVALID_MODULE) throw error;
    }
  }
  return compiled;
}

/** The table that runtime/wasm/code.c reads. */
export function writeWasm(unit: Unit, modules: readonly CompiledWasm[]): void {
  const rows = modules.flatMap(({ bytes, code }) => [unit.bytes(bytes), bytes.length, unit.bytes(code), code.length]);
  if (rows.length > 0) writeTable(unit, "program_wasm_modules", [...rows, 0]);
}
