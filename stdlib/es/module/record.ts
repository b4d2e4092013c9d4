// What is known of a module at run time, once it has been found, linked and compiled.
import type { ImportAttributes } from "../../../layout/dynamic.ts";
import { ErrorType } from "../../../layout/kinds.ts";
import { makeError } from "../error/create.ts";

/** A module "awaits" at its top level, or else "waits" for one that does. */
export type ModuleKind = "commonjs" | "module" | "waits" | "awaits";

export enum Status {
  New,
  Evaluating,
  /** It has been visited, and it or something that it imports has yet to finish. */
  Waiting,
  Evaluated,
  Failed,
}

/** What a specifier, given to `require` or `import()`, leads to. */
export interface Request {
  readonly path: string;
  readonly url: string | undefined;
  /** Records and namespaces are made on first use. A module that is only resolved has neither. */
  readonly record: (() => ModuleRecord) | undefined;
  readonly namespace: (() => Indexable) | undefined;
}

export class ModuleRecord {
  status = Status.New;
  error: unknown = undefined;
  /** By "require " or "import " and the specifier. A function makes the error of a request that fails. */
  readonly requests = $createObject(null) as Record<string, Request | (() => object) | undefined>;
  /** Its `module`, its `require`, its `import.meta`, and what `require` gives for an ES module. */
  object: Indexable | undefined = undefined;
  require: object | undefined = undefined;
  meta: object | undefined = undefined;
  required: object | undefined = undefined;
  /** For a script of node:vm: what `import()` does in it. */
  importer: ((specifier: string, attributes: ImportAttributes) => unknown) | undefined = undefined;

  /** The rest serve asynchronous evaluation. */
  index = 0;
  ancestorIndex = 0;
  cycleRoot: ModuleRecord = this;
  /** Nonzero while it is held up; those that became so first run first. */
  asyncOrder = 0;
  pendingCount = 0;
  readonly waiters: ModuleRecord[] = [];
  promise: object | undefined = undefined;

  readonly run: () => unknown;
  readonly kind: ModuleKind;
  readonly path: string;
  readonly dependencies: readonly (() => ModuleRecord)[];

  constructor(run: () => unknown, kind: ModuleKind, path: string, dependencies: readonly (() => ModuleRecord)[]) {
    this.run = run;
    this.kind = kind;
    this.path = path;
    this.dependencies = dependencies;
  }
}

export const recordsByPath = $createObject(null) as Record<string, ModuleRecord | undefined>;

/**
 * In a program that starts copies of itself: the module whose requests are the scripts that a copy may run, which any
 * module can ask for by their paths; and the one that this copy runs in place of the program's entry.
 */
export const entries: { holder: ModuleRecord | undefined; main: ModuleRecord | undefined } = {
  holder: undefined,
  main: undefined,
};

/** The wrapper of a CommonJS module has no path. */
export function newModule(
  run: () => unknown,
  kind: ModuleKind,
  path: string | undefined,
  dependencies: (() => ModuleRecord)[],
): ModuleRecord {
  const record = new ModuleRecord(run, kind, path ?? "", dependencies);
  if (path !== undefined) recordsByPath[path] = record;
  return record;
}

export function addRequest(
  from: ModuleRecord,
  key: string,
  path: string,
  url: Request["url"],
  record: Request["record"],
  namespace: Request["namespace"],
): void {
  const request = { path, url, record, namespace };
  from.requests[key] = request;
  // The result of `resolve` can be asked for in turn.
  if (record !== undefined) from.requests[url === undefined ? `require ${path}` : `import ${url}`] = request;
}

export function addFailedRequest(from: ModuleRecord, key: string, message: string, isEarlyError: boolean): void {
  from.requests[key] = () => makeError(isEarlyError ? ErrorType.Syntax : ErrorType.Plain, message);
}

export function findRequest(from: ModuleRecord, key: string): Request | undefined {
  const request = from.requests[key] ?? entries.holder?.requests[key];
  if (typeof request === "function") throw request();
  return request;
}

export function folderOf(path: string): string {
  let end = path.length - 1;
  while (end > 0 && path[end] !== "/") end--;
  return $substring(path, 0, end || 1);
}
