// The runtime and the core library, compiled once for each version of ingot and each target.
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
import { startObject } from "./backends.ts";
import { cached, digest } from "./cache.ts";
import { COMPILER_DIGEST, filesUnder, RUNTIME, STDLIB } from "./installation.ts";
import type { Platform } from "./platform.ts";
import { Runtime } from "./runtime.ts";

/** What a build needs to know of the library without reading its source. */
interface LibraryIndex extends LibraryInterface {
  readonly builtins: ReadonlyMap<string, BuiltinObject>;
  /** Serialized, by name. */
  readonly funcs: ReadonlyMap<string, Uint8Array>;
  readonly headers: ReadonlyMap<string, string>;
}

export interface Library extends LibraryIndex, Pick<LibraryView, "func"> {
  readonly version: string;
  runtime(platform: Platform): Runtime;
  /** `onStep` is called only if something has to be compiled. */
  object(platform: Platform, onStep?: (done: number, total: number) => void): Promise<LibraryObject>;
}

export interface LibraryObject {
  /** Differs if the core library's object does. */
  readonly name: string;
  /** The runtime's and the core library's. */
  readonly objects: readonly Buffer[];
  /** The entries of the cache that the core library was read from. */
  readonly paths: readonly string[];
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

/** Returns its object, and the atoms that it defines. */
function compileLibrary({ write }: Translation, platform: Platform): [Buffer, string[]] {
  const { unit, toObject } = startObject("library", platform);
  write(unit);
  return [toObject(), [...unit.atoms.keys()]];
}

/** Node's modules and the web's globals are compiled with each program, so they are no part of it. */
function libraryVersion(): string {
  const core = filesUnder(STDLIB, /\.ts$/).filter((path) => !/^\/(node|web|dynamic)\//.test(path.slice(STDLIB.length)));
  const inputs = [COMPILER_DIGEST, ...filesUnder(RUNTIME, /\.[ch]$/), ...core];
  return digest(...inputs.map((path) => readFileSync(path)));
}

export function hasPrebuiltRuntime(platform: Platform): boolean {
  return new Runtime(platform, libraryVersion(), new Map()).isPrebuilt;
}

/** `onTranslate` is called ahead of some seconds of work, if the library is not in the cache. */
export async function loadLibrary(onTranslate?: () => void): Promise<Library> {
  const version = libraryVersion();
  let translation: Translation | undefined;
  const translated = (): Translation => {
    if (!translation) onTranslate?.();
    return (translation ??= translateLibrary());
  };
  // What V8 writes starts with the version of its format.
  const indexName = `${digest(version, serialize(null))}.index`;
  const indexEntry = await cached("libraries", indexName, () => serialize(translated().index));
  const index = deserialize(indexEntry.contents) as LibraryIndex;

  const loaded = new Map<string, Func>();
  const func = (name: string): Func => remember(loaded, name, () => deserializeFunc(index.funcs.get(name)!));
  const runtime = (platform: Platform): Runtime => new Runtime(platform, version, index.headers);
  const object: Library["object"] = async (platform, onStep) => {
    const runtimeEntry = await runtime(platform).object(onStep);
    const name = digest(version, `${platform.processor} ${platform.isPositionIndependent}`);
    let compilation: ReturnType<typeof compileLibrary> | undefined;
    const compiled = (): ReturnType<typeof compileLibrary> => (compilation ??= compileLibrary(translated(), platform));
    const code = await cached("libraries", `${name}.o`, () => compiled()[0]);
    const atoms = await cached("libraries", `${name}.atoms`, () => Buffer.from(JSON.stringify(compiled()[1])));
    return {
      name,
      objects: [runtimeEntry.contents, code.contents],
      paths: [indexEntry.path, code.path, atoms.path],
      atoms: new Set(JSON.parse(atoms.contents.toString()) as string[]),
    };
  };
  return { ...index, version, func, runtime, object };
}
