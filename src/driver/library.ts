// The runtime and the core library, compiled once for each version of ingot and of the C compiler.
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { deserialize, serialize } from "node:v8";
import * as layout from "../../layout/kinds.ts";
import * as machineLayout from "../../layout/machine.ts";
import { writeTable } from "../emit/data.ts";
import { writeFastVersions } from "../emit/fast-versions.ts";
import { writeModules } from "../emit/functions.ts";
import type { ObjectUnit } from "../emit/object-unit.ts";
import type { Func, Intrinsic } from "../ir/ir.ts";
import type { BuiltinObject, ModuleIr } from "../ir/module.ts";
import { remember } from "../ir/remember.ts";
import { deserializeFunc, serializeFunc } from "../ir/serialize.ts";
import type { Rep } from "../ir/types.ts";
import { verifyGraph } from "../ir/verifier.ts";
import { readIntrinsics, snakeCase } from "../lower/intrinsics.ts";
import { lowerLibrary } from "../lower/library.ts";
import type { LibraryInterface } from "../lower/unit.ts";
import { loadModules, type Module } from "../modules/graph.ts";
import { readSource } from "../modules/parse.ts";
import { optimizeLibrary } from "../opt/optimize.ts";
import { predict } from "../predict/predict.ts";
import { type LibraryView, World } from "../predict/world.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { startCodeGeneration } from "./backends.ts";
import { cached, digest } from "./cache.ts";
import { FLAGS, runtimeFlags } from "./flags.ts";
import { COMPILER_FILE, filesUnder, RUNTIME, STDLIB } from "./installation.ts";
import { ObjectCompiler } from "./objects.ts";
import type { Toolchain } from "./toolchain.ts";

/** What a build needs to know of the library without reading its source. */
interface LibraryIndex extends LibraryInterface {
  readonly builtins: ReadonlyMap<string, BuiltinObject>;
  /** Serialized, by name. */
  readonly funcs: ReadonlyMap<string, Uint8Array>;
  readonly headers: ReadonlyMap<string, string>;
}

export interface Library extends LibraryIndex, Pick<LibraryView, "func"> {
  /** `onStep` is called only if that has to be compiled. */
  object(toolchain: Toolchain, onStep: (done: number, total: number) => void): Promise<LibraryObject>;
}

export interface LibraryObject {
  readonly path: string;
  /** The atoms that it defines. */
  readonly atoms: ReadonlySet<string>;
}

interface Translation {
  readonly index: LibraryIndex;
  write(unit: ObjectUnit): void;
}

function layoutHeader(): string {
  const enums = Object.entries({ ...layout, ...machineLayout }).map(([name, members]) => {
    const named = Object.entries(members).filter(([, value]) => typeof value === "number");
    return `enum {\n${named.map(([member, value]) => `  ${snakeCase(name + member).toUpperCase()} = ${value},\n`).join("")}};\n`;
  });
  return `#pragma once\n${enums.join("")}`;
}

const C_TYPES: Partial<Record<Rep, string>> = {
  value: "Value",
  int: "int64_t",
  double: "double",
  bool: "bool",
  none: "void",
};

function prototypeOf({ cName, args, result, noReturn }: Intrinsic): string {
  return `${noReturn ? "NORETURN " : ""}${C_TYPES[result]} ${cName}(${args.map((rep) => C_TYPES[rep]).join(", ") || "void"});`;
}

/** A C file that implements intrinsics includes their header, so the C compiler checks that the two agree. */
function readAllIntrinsics(headers: Map<string, string>): Map<string, Intrinsic> {
  const intrinsics = new Map<string, Intrinsic>();
  for (const path of filesUnder(join(STDLIB, "intrinsics"), /\.d\.ts$/)) {
    const declared = readIntrinsics(readSource(path));
    for (const intrinsic of declared) intrinsics.set(intrinsic.name, intrinsic);
    const prototypes = declared.filter(({ inline }) => !inline).map(prototypeOf);
    headers.set(
      `generated/intrinsics/${basename(path, ".d.ts")}.h`,
      `#pragma once\n#include "value.h"\n${prototypes.join("\n")}\n`,
    );
  }
  return intrinsics;
}

function lowerCoreLibrary(library: LibraryInterface): ModuleIr[] {
  const hooksPath = join(STDLIB, "hooks.ts");
  const modules = loadModules([hooksPath, ...filesUnder(join(STDLIB, "es"), /(?<!\.d)\.ts$/)]);
  const nameOf = ({ source }: Module): string =>
    relative(STDLIB, source.path).replace(/\.ts$/, "").replace(/\W+/g, "_");
  return lowerLibrary(
    modules,
    modules.find(({ source }) => source.path === hooksPath)!,
    library,
    nameOf,
  );
}

function translateLibrary(): Translation {
  const headers = new Map([["generated/layout.h", layoutHeader()]]);
  const library: LibraryInterface = { hooks: new Map(), intrinsics: readAllIntrinsics(headers) };
  const modules = lowerCoreLibrary(library);
  const funcs = modules.flatMap((module) => module.funcs);
  for (const func of funcs) verifyGraph(func.name, func);
  const serialized = new Map(funcs.map((func) => [func.name, serializeFunc(func)]));
  const builtins = new Map(
    modules.flatMap((module) => module.builtins.map((builtin) => [builtin.name, builtin] as const)),
  );
  const byName = new Map(funcs.map((func) => [func.name, func]));
  const world = new World([], { ...library, builtins, func: (name) => byName.get(name)! });
  const write = (unit: ObjectUnit): void => {
    writeModules(
      unit,
      new ProgramPlan(world, new Set(funcs), optimizeLibrary(predict(world, false), funcs)),
      modules,
      writeFastVersions,
    );
    for (const path of filesUnder(RUNTIME, /\.[ch]$/))
      for (const [, name] of readSource(path).text.matchAll(/\bATOM\((\w+)\)/g)) unit.atom(name);
    for (const [name, value] of library.hooks) writeTable(unit, `hook_${name}`, [unit.constant(value)]);
    unit.writeAtoms("library_atoms");
  };
  return { index: { ...library, builtins, funcs: serialized, headers }, write };
}

/** Returns one object with the library and the runtime, and the atoms that it defines. */
async function compileLibrary(
  { index, write }: Translation,
  toolchain: Toolchain,
  onStep: (done: number, total: number) => void,
): Promise<[Buffer, string[]]> {
  const compiler = new ObjectCompiler(toolchain, index.headers);
  const flagsFor = (path: string): string[] => runtimeFlags(relative(RUNTIME, path));
  const files = filesUnder(RUNTIME, /\.c$/).map((path) => ({ ...readSource(path), flags: flagsFor(path) }));
  const runtime = await compiler.compileAll(files, onStep);
  const generation = startCodeGeneration(
    toolchain.hasOwnBackend ? "own" : "cc",
    "library",
    toolchain.isPositionIndependent,
  );
  write(generation.unit);
  const generated = await generation.finish(compiler, (effort) => FLAGS[effort], onStep);
  return [await toolchain.run(["-r", "-nostdlib", ...runtime, ...generated]), [...generation.unit.atoms.keys()]];
}

/** Node's modules and the web's globals are compiled with each program, so they are no part of it. */
function libraryVersion(): string {
  const core = filesUnder(STDLIB, /\.ts$/).filter((path) => !/^\/(node|web|dynamic)\//.test(path.slice(STDLIB.length)));
  const inputs = [COMPILER_FILE, ...filesUnder(RUNTIME, /\.[ch]$/), ...core];
  return digest(...inputs.map((path) => readFileSync(path)));
}

/** `onTranslate` is called ahead of some seconds of work, if the library is not in the cache. */
export async function loadLibrary(onTranslate?: () => void): Promise<Library> {
  const version = libraryVersion();
  let translation: Translation | undefined;
  const translated = (): Translation => {
    if (!translation) onTranslate?.();
    return (translation ??= translateLibrary());
  };
  const indexName = `${digest(version, process.versions.v8)}.index`;
  const { contents } = await cached("libraries", indexName, () => serialize(translated().index));
  const index = deserialize(contents) as LibraryIndex;

  const loaded = new Map<string, Func>();
  const func = (name: string): Func => remember(loaded, name, () => deserializeFunc(index.funcs.get(name)!));
  const object: Library["object"] = async (toolchain, onStep) => {
    const name = digest(version, toolchain.identity);
    let compilation: ReturnType<typeof compileLibrary> | undefined;
    const compiled = (): ReturnType<typeof compileLibrary> =>
      (compilation ??= compileLibrary(translated(), toolchain, onStep));
    const { path } = await cached("libraries", `${name}.o`, async () => (await compiled())[0]);
    const atoms = await cached("libraries", `${name}.atoms`, async () =>
      Buffer.from(JSON.stringify((await compiled())[1])),
    );
    return { path, atoms: new Set(JSON.parse(atoms.contents.toString()) as string[]) };
  };
  return { ...index, func, object };
}
