// The runtime and the core library, compiled once for each version of ingot and of the C compiler.
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { deserialize, serialize } from "node:v8";
import * as layout from "../../layout/kinds.ts";
import * as machineLayout from "../../layout/machine.ts";
import { writeAtoms } from "../emit/data.ts";
import { emitModules } from "../emit/modules.ts";
import { CUnit, prototypeOf } from "../emit/unit.ts";
import type { Func, Intrinsic } from "../ir/ir.ts";
import type { BuiltinObject, ModuleIr } from "../ir/module.ts";
import { remember } from "../ir/remember.ts";
import { deserializeFunc, serializeFunc } from "../ir/serialize.ts";
import { verifyGraph } from "../ir/verifier.ts";
import { readIntrinsics, snakeCase } from "../lower/intrinsics.ts";
import { lowerLibrary } from "../lower/library.ts";
import type { LibraryInterface } from "../lower/unit.ts";
import { loadModules, type Module } from "../modules/graph.ts";
import { readSource } from "../modules/parse.ts";
import { optimizeLibrary } from "../opt/optimize.ts";
import { predict } from "../predict/predict.ts";
import { type LibraryView, World } from "../predict/world.ts";
import { markDirectCalls } from "../prepare/direct-calls.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { cached, digest } from "./cache.ts";
import { FLAGS, LIBRARY_FLAGS, runtimeFlags } from "./flags.ts";
import { COMPILER_FILE, filesUnder, RUNTIME, STDLIB } from "./installation.ts";
import { type CFile, ObjectCompiler } from "./objects.ts";
import type { Toolchain } from "./toolchain.ts";

/** What a build needs to know of the library without reading its source. */
interface LibraryIndex extends LibraryInterface {
  readonly atoms: ReadonlySet<string>;
  readonly builtins: ReadonlyMap<string, BuiltinObject>;
  /** Serialized, by name. */
  readonly funcs: ReadonlyMap<string, Uint8Array>;
  readonly headers: ReadonlyMap<string, string>;
}

export interface Library extends LibraryIndex, Pick<LibraryView, "func"> {
  /** Returns the path of its machine code. `onStep` is called only if that has to be compiled. */
  object(toolchain: Toolchain, onStep: (done: number, total: number) => void): Promise<string>;
}

interface Translation {
  readonly index: LibraryIndex;
  readonly files: readonly CFile[];
}

function layoutHeader(): string {
  const enums = Object.entries({ ...layout, ...machineLayout }).map(([name, members]) => {
    const named = Object.entries(members).filter(([, value]) => typeof value === "number");
    return `enum {\n${named.map(([member, value]) => `  ${snakeCase(name + member).toUpperCase()} = ${value},\n`).join("")}};\n`;
  });
  return `#pragma once\n${enums.join("")}`;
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
  const flow = predict(new World([], { ...library, builtins, func: (name) => byName.get(name)! }), false);
  const optimized = optimizeLibrary(flow, funcs);
  markDirectCalls([...funcs, ...optimized.graphs], byName);
  const plan = new ProgramPlan(new Set(funcs), optimized);
  const units = emitModules(modules, plan, (module) => module.name);

  const runtime = filesUnder(RUNTIME, /\.[ch]$/).map(readSource);
  const runtimeAtoms = runtime.flatMap(({ text }) => Array.from(text.matchAll(/\bATOM\((\w+)\)/g), ([, name]) => name));
  const atoms = new Set([...runtimeAtoms, ...units.flatMap((unit) => [...unit.atoms])]);
  const tables = new CUnit("compact");
  writeAtoms(tables, "library_atoms", atoms);
  for (const [name, value] of library.hooks) tables.add(`const Value hook_${name} = ${tables.constant(value)};`);

  const files = [
    ...runtime
      .filter(({ path }) => path.endsWith(".c"))
      .map((file) => ({ ...file, flags: runtimeFlags(relative(RUNTIME, file.path)) })),
    ...units.map((unit) => ({ text: unit.toString(), flags: LIBRARY_FLAGS[unit.speed] })),
    { text: tables.toString(), flags: FLAGS.compact },
  ];
  return { index: { ...library, atoms, builtins, funcs: serialized, headers }, files };
}

/** Node's modules and the web's globals are compiled with each program, so they are no part of it. */
function libraryVersion(): string {
  const core = filesUnder(STDLIB, /\.ts$/).filter((path) => !/^\/(node|web)\//.test(path.slice(STDLIB.length)));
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
    const entry = await cached("libraries", `${digest(version, toolchain.identity)}.o`, async () => {
      const objects = await new ObjectCompiler(toolchain, index.headers).compileAll(translated().files, onStep);
      return toolchain.run(["-r", "-nostdlib", ...objects]);
    });
    return entry.path;
  };
  return { ...index, func, object };
}
