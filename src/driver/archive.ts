// Node's modules and the web's globals as compressed text. Code that is loaded at run time may ask for any of them,
// and those that the program lacks are compiled then. That takes a tenth of the room that their machine code would.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseSync, type Span } from "oxc-parser";
import { deflateRaw } from "pako";
import type { ArchivedModule, ArchiveChunk, ArchiveIndex, ImportedName } from "../../layout/dynamic.ts";
import { builtinModules } from "../../stdlib/node/module/builtins.ts";
import { Loader, type Module, runtimePath } from "../modules/graph.ts";
import { isTypeScript } from "../modules/parse.ts";
import type { Import } from "../modules/records.ts";
import { readTable } from "../modules/tables.ts";
import { forEachNode } from "../modules/walk.ts";
import { ROOT, STDLIB } from "./installation.ts";

export interface Archive {
  readonly index: ArchiveIndex;
  readonly bytes: Buffer;
  /** By the path of a module of the core library: the names that are imported from it, or undefined for all. */
  readonly coreImports: ReadonlyMap<string, ReadonlySet<string | undefined>>;
}

const CHUNK_LENGTH = 48 << 10;

/** A wrapper has the path of what it wraps. */
function pathOf(module: Module): string {
  return module.format === "core" ? module.ownPath! : runtimePath(module.wrapped ?? module);
}

/** Drops comments, but for those whose tag may name a function, and indentation outside templates. */
function shrink(text: string): string {
  const { comments, program } = parseSync("module.js", text);
  const spans: (Span & { readonly replacement?: string })[] = comments.map(({ start, end, value }) => ({
    start,
    end,
    replacement: /@(?:name|length)\b/.test(value) ? undefined : value.includes("\n") ? "\n" : " ",
  }));
  forEachNode(program, (node) => {
    if (node.type === "TemplateElement" || node.type === "Literal") spans.push(node);
  });
  const kept: string[] = [];
  let from = 0;
  const keepCode = (end: number): void => void kept.push(text.slice(from, end).replace(/\s*\n\s*/g, "\n"));
  for (const { start, end, replacement } of spans.toSorted((a, b) => a.start - b.start)) {
    keepCode(start);
    kept.push(replacement ?? text.slice(start, end));
    from = end;
  }
  keepCode(text.length);
  return kept.join("");
}

/** CommonJS has the exports of its `wrapper`. */
function describe(module: Module, wrapper: Module | undefined, stripTypes: (text: string) => string): ArchivedModule {
  const { format, source, dependencies, requests, ownPath } = module;
  const { records } = wrapper ?? module;
  const resolved = ({ specifier, name }: Import): ImportedName => ({
    specifier: pathOf(dependencies.get(specifier)!),
    name,
  });
  const text = isTypeScript(source.path) ? stripTypes(source.text) : source.text;
  return {
    format,
    text: format === "json" ? JSON.stringify(JSON.parse(text)) : shrink(text),
    isTrusted: ownPath !== undefined,
    records: {
      imports: Array.from(records.imports, ([local, item]) => [local, resolved(item)]),
      exports: Array.from(records.exports, ([name, item]) => [name, typeof item === "string" ? item : resolved(item)]),
      starExports: records.starExports.map((specifier) => pathOf(dependencies.get(specifier)!)),
      dependencies: Array.from(dependencies.values(), pathOf),
    },
    requests: requests.flatMap(({ kind, specifier, target }) =>
      target ? [[kind, specifier, pathOf(target)] as const] : [],
    ),
  };
}

/** Modules are in the order of their paths, so that those which are needed together tend to share a chunk. */
function pack(archived: ReadonlyMap<string, ArchivedModule>): Omit<ArchiveIndex, "globals"> & { bytes: Buffer } {
  const runs: ArchivedModule[][] = [];
  const modules: Record<string, [number, number, boolean]> = {};
  let runLength = Infinity;
  for (const path of [...archived.keys()].toSorted()) {
    const module = archived.get(path)!;
    if (runLength + module.text.length > CHUNK_LENGTH) {
      runs.push([]);
      runLength = 0;
    }
    runLength += module.text.length;
    modules[path] = [runs.length - 1, runs.at(-1)!.push(module) - 1, module.format === "module"];
  }
  const parts: Uint8Array[] = [];
  let offset = 0;
  const chunks = runs.map((run): ArchiveChunk => {
    const json = Buffer.from(JSON.stringify(run));
    const packed = deflateRaw(json, { level: 9 });
    parts.push(packed);
    offset += packed.length;
    return [offset - packed.length, json.length];
  });
  return { chunks, modules, bytes: Buffer.concat(parts) };
}

function findCoreImports(
  modules: readonly Module[],
  archived: ReadonlyMap<string, ArchivedModule>,
): Archive["coreImports"] {
  const imported = modules.flatMap(({ dependencies }) => [...dependencies.values()]);
  const core = imported.filter(({ format }) => format === "core");
  const names = new Map(core.map(({ ownPath }) => [ownPath!, new Set<string | undefined>()]));
  for (const { records } of archived.values()) {
    for (const [, item] of [...records.imports, ...records.exports])
      if (typeof item !== "string") names.get(item.specifier)?.add(item.name);
  }
  return names;
}

export async function makeArchive(): Promise<Archive> {
  const { transform } = await import("sucrase");
  const stripTypes = (text: string): string =>
    transform(text, { transforms: ["typescript"], disableESTransforms: true }).code;
  const loader = new Loader({ root: ROOT });
  for (const name of builtinModules) {
    const path = join(STDLIB, "node", `${name.replace("node:", "")}.ts`);
    if (existsSync(path) || loader.standIns!.moduleAt(path)) loader.load(path);
  }
  const globals = Array.from(readTable(join(STDLIB, "web", "globals.ts")), ([name, row]) => {
    return [name, [runtimePath(loader.load(row.specifier)), row.name!]] as const;
  });

  const imported = loader.modules.flatMap(({ dependencies }) => [...dependencies.values()]);
  const wrappers = new Map(imported.map((module) => [module.wrapped, module]));
  const carried = loader.modules.filter(({ format }) => format !== "core");
  const problem = carried.find((module) => module.problem)?.problem;
  if (problem) throw problem;
  const archived = new Map(
    carried.map((module) => [pathOf(module), describe(module, wrappers.get(module), stripTypes)]),
  );
  const { bytes, ...places } = pack(archived);
  return {
    index: { ...places, globals: Object.fromEntries(globals) },
    bytes,
    coreImports: findCoreImports(carried, archived),
  };
}
