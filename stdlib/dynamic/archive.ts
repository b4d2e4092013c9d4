// The library's modules for code that is loaded at run time: the program's own instance where it has one, and otherwise
// one that is compiled from the text that src/driver/archive.ts has packed.
import type {
  ArchivedModule,
  ArchiveIndex,
  FoundModule,
  LinkedModule,
  ModuleText,
  ReadyModule,
} from "../../layout/dynamic.ts";
import { loadCommonJs, moduleObject, requireFunction } from "../es/module/commonjs.ts";
import { addRequest, folderOf, ModuleRecord, newModule } from "../es/module/record.ts";
import { notImplemented } from "../host/errors.ts";
import { findShared } from "../node/module/compiled.ts";
import { presentExports } from "../node/module/wrapper.ts";
import { compileCommonJs } from "./functions.ts";
import { compiler } from "./machine.ts";

export const index = JSON.parse($archiveIndex()) as ArchiveIndex;
const commonJsRecords = new Map<string, ModuleRecord>();

/** By chunk. Each module is taken out when it is read. */
const unpacked = new Map<int, (ArchivedModule | undefined)[]>();

function inflateChunk(chunk: int): ArchivedModule[] {
  const [offset, size] = index.chunks[chunk];
  return JSON.parse($readArchive(offset, size)) as ArchivedModule[];
}

function unpack(path: string): ArchivedModule {
  if (!index.modules[path]) throw notImplemented(path);
  const [chunk, item] = index.modules[path];
  if (!unpacked.get(chunk)?.[item]) unpacked.set(chunk, inflateChunk(chunk));
  const modules = unpacked.get(chunk)!;
  const module = modules[item]!;
  modules[item] = undefined;
  return module;
}

function withRequests(record: ModuleRecord, { requests }: ArchivedModule): ModuleRecord {
  for (const [kind, specifier, path] of requests) {
    const [key, url] = [`${kind} ${specifier}`, kind === "import" ? path : undefined];
    const namespace = (): Indexable => linkOwn(path).namespace() as Indexable;
    if (url || index.modules[path]![2]) addRequest(record, key, path, url, () => linkOwn(path).record(), namespace);
    else addRequest(record, key, path, url, () => commonJsRecord(path), undefined);
  }
  return record;
}

function commonJsRecord(path: string): ModuleRecord {
  const known = findShared(path)?.record() ?? commonJsRecords.get(path);
  if (known) return known;
  const archived = unpack(path);
  const run = (): void => {
    const module = moduleObject(record);
    if (archived.format === "json") return void (module.exports = JSON.parse(archived.text));
    const body = compileCommonJs({ path, text: archived.text }, record, true);
    $apply(body, module.exports, [module.exports, requireFunction(record), module, path, folderOf(path)]);
  };
  const record = withRequests(new ModuleRecord(run, "commonjs", path, []), archived);
  commonJsRecords.set(path, record);
  return record;
}

function read(path: string): ModuleText<ModuleRecord> | ReadyModule<ModuleRecord> {
  const shared = findShared(path);
  if (shared?.namespace) return { ...shared, namespace: shared.namespace, url: path };
  const archived = unpack(path);
  const { format, text, records, isTrusted } = archived;
  if (format !== "module")
    return presentExports(
      path,
      records.exports.map(([name]) => name),
      () => loadCommonJs(commonJsRecord(path)),
    );
  return {
    url: path,
    path,
    text,
    records,
    isTrusted,
    find: findOwn,
    newRecord: (run, kind, dependencies) => withRequests(newModule(run, kind, path, dependencies), archived),
  };
}

/** `path` is one that a module has at run time, such as "node:fs". */
export function findOwn(path: string): FoundModule<ModuleRecord> {
  return { url: path, read: () => read(path) };
}

export function linkOwn(path: string): LinkedModule<ModuleRecord> {
  return compiler.link(findOwn(path));
}
