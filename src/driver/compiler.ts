// The compiler that an executable carries, as two objects that are made once for each version of ingot: its code, and
// the tables that runtime/code/loaded.c reads.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRaw } from "pako";
import { type CarriedLibrary, serializeLibrary } from "../dynamic/library.ts";
import { writeTable } from "../emit/data.ts";
import { writeModules } from "../emit/functions.ts";
import type { ObjectUnit } from "../emit/object-unit.ts";
import { SHORTCUTS } from "../emit/ops/common-calls.ts";
import { type Constant, isStaticCell } from "../ir/types.ts";
import { definedSymbols } from "../elf/file.ts";
import { Linker } from "../lower/linker.ts";
import { ProgramLowering } from "../lower/program.ts";
import type { CoreExport } from "../lower/unit.ts";
import { Loader } from "../modules/graph.ts";
import { LazyGlobals } from "../modules/lazy-globals.ts";
import { readManifest } from "../modules/manifest.ts";
import { sizeOf } from "../opt/selection.ts";
import { World } from "../predict/world.ts";
import { ProgramPlan } from "../prepare/plan.ts";
import { type Archive, makeArchive } from "./archive.ts";
import { startObject } from "./backends.ts";
import { cached, digest } from "./cache.ts";
import { filesUnder, ROOT, STDLIB } from "./installation.ts";
import type { Library, LibraryObject } from "./library.ts";
import type { Platform } from "./platform.ts";

export interface CarriedCompiler {
  /** Differs if its code does. */
  readonly name: string;
  readonly objects: readonly Buffer[];
  /** The entries of the cache that it was read from. */
  readonly paths: readonly string[];
  /** The atoms that it and the library define. */
  readonly atoms: ReadonlySet<string>;
}

/** The packages in the compiler and the archive that no program's own modules bring in. */
export const CARRIED_PACKAGES = ["acorn", "cjs-module-lexer", "sucrase"];

const BUNDLE = join(ROOT, "dist", "dynamic.js");
const PREFIX = "compiler_";
/** In instructions. The compiler is built for size: only small functions and loops have their common cases in line. */
const MAX_INLINED_SIZE = 16;

function writeCode(unit: ObjectUnit, library: Library, { atoms }: LibraryObject): void {
  const loader = new Loader({ root: ROOT });
  const lowering = new ProgramLowering(new Linker(library, loader), loader, new LazyGlobals(undefined, loader), PREFIX);
  const main = lowering.addPart(loader.load(join(STDLIB, "dynamic", "entry.ts")));
  const modules = lowering.finish();
  const world = new World(modules, library);
  const funcs = [...world.funcs.values()];
  const hot = new Set(funcs.filter((func) => sizeOf(func.blocks) <= MAX_INLINED_SIZE));
  writeModules(unit, new ProgramPlan(world, new Set(funcs), undefined, hot), modules);
  writeTable(unit, "compiler_main", [unit.constant(main)]);
  unit.writeAtoms("compiler_atoms", atoms);
}

function symbolsOfConstant(value: Constant): string[] {
  return isStaticCell(value) && value.cell !== "hole" ? [`${value.cell}_${value.name}`] : [];
}

function symbolsOfExport({ home }: CoreExport): string[] {
  if (home.in === "constant") return symbolsOfConstant(home.value);
  return home.in === "static" ? [`var_${home.name}`, ...(home.initializer ? [`closure_${home.initializer}`] : [])] : [];
}

/** The code generator spells the names of the runtime's symbols, or the start of them. */
function symbolsOfRuntime(defined: ReadonlySet<string>): string[] {
  const spelt = Array.from(readFileSync(BUNDLE, "utf8").matchAll(/["`](\w+_\w+)(["`]|\$\{)/g));
  const whole = new Set(spelt.map(([, name]) => name));
  const starts = spelt.flatMap(([, name, end]) => (end === "${" && name.startsWith("rt_") ? name : []));
  return [...defined].filter((name) => whole.has(name) || starts.some((start) => name.startsWith(start)));
}

function describeLibrary(
  library: Library,
  object: LibraryObject,
  { coreImports }: Archive,
  { processor, isPositionIndependent }: Platform,
): CarriedLibrary {
  const exports = new Map(
    Array.from(coreImports, ([path, names]) => {
      const all = [...library.exports!.get(path)!];
      return [path, new Map(all.filter(([name]) => names.has(name) || names.has(undefined)))];
    }),
  );
  const world = new World([], library);
  const builtinProperties = new Map(
    Array.from(SHORTCUTS, ([key, [holder]]) => [`${holder}.${key}`, world.builtinProperty(holder, key!)!.value]),
  );
  const defined = new Set(object.objects.flatMap(definedSymbols).toSorted());
  const symbols = new Set([
    ...symbolsOfRuntime(defined),
    ...Array.from(library.intrinsics.values(), ({ cName }) => cName).filter((name) => defined.has(name)),
    ...[...library.hooks.values(), ...builtinProperties.values()].flatMap(symbolsOfConstant),
    ...[...exports.values()].flatMap((names) => [...names.values()]).flatMap(symbolsOfExport),
    ...["builtin_globalObject", "builtin_ObjectPrototype", ...(isPositionIndependent ? ["__ehdr_start"] : [])],
  ]);
  return {
    processor,
    hooks: library.hooks,
    intrinsics: new Map(library.intrinsics),
    exports,
    builtinProperties,
    symbols: [...symbols],
  };
}

function writePackedText(unit: ObjectUnit, name: string, text: string): void {
  const bytes = Buffer.from(text);
  writeTable(unit, name, [unit.bytes(deflateRaw(bytes, { level: 9 })), bytes.length]);
}

async function writeTables(
  unit: ObjectUnit,
  library: Library,
  object: LibraryObject,
  platform: Platform,
): Promise<void> {
  const archive = await makeArchive();
  const carried = describeLibrary(library, object, archive, platform);
  writePackedText(unit, "compiler_library", serializeLibrary(carried));
  writeTable(
    unit,
    "compiler_symbols",
    carried.symbols.map((name) => unit.address(name)),
  );
  writePackedText(unit, "compiler_archive_index", JSON.stringify(archive.index));
  writeTable(unit, "compiler_archive", [unit.bytes(archive.bytes)]);
}

function versionOf(object: LibraryObject, ...folders: string[]): string {
  const files = [BUNDLE, ...folders.flatMap((name) => filesUnder(join(STDLIB, name), /\.(?:c?ts|json)$/))];
  return digest(
    object.name,
    JSON.stringify(readManifest(ROOT).dependencies),
    ...files.map((path) => readFileSync(path)),
  );
}

/** `onWork` is called ahead of some seconds of work, if an object is not in the cache. */
export async function loadCompiler(
  library: Library,
  object: LibraryObject,
  platform: Platform,
  onWork?: () => void,
): Promise<CarriedCompiler> {
  let made: [Buffer, string[]] | undefined;
  const code = (): [Buffer, string[]] => {
    if (made) return made;
    onWork?.();
    const { unit, toObject } = startObject("compiler", platform);
    writeCode(unit, library, object);
    return (made = [toObject(), [...unit.atoms.keys()]]);
  };
  const name = versionOf(object, "dynamic");
  const compiled = await cached("libraries", `${name}.o`, () => code()[0]);
  const atoms = await cached("libraries", `${name}.atoms`, () => Buffer.from(JSON.stringify(code()[1])));
  const tables = await cached("libraries", `${versionOf(object, "node", "web")}.o`, async () => {
    onWork?.();
    const { unit, toObject } = startObject("tables", platform);
    await writeTables(unit, library, object, platform);
    return toObject();
  });
  const own = JSON.parse(atoms.contents.toString()) as string[];
  const paths = [compiled, atoms, tables].map(({ path }) => path);
  return { name, objects: [compiled.contents, tables.contents], paths, atoms: new Set([...object.atoms, ...own]) };
}
