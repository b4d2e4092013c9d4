// Links the ES modules that are loaded at run time, to one another and to those that the executable has.
//
// Each is compiled alone. An import is read through its exporter's reader, until its value is known for good.
import type * as ast from "oxc-parser";
import type {
  FoundModule,
  ImportAttributes,
  LinkedModule,
  Machine,
  ModuleText,
  ReadyModule,
  ResolvedRecords,
} from "../../layout/dynamic.ts";
import { remember } from "../ir/remember.ts";
import { importedBy, type Module, newModule } from "../modules/graph.ts";
import { exportedNames, type ExportTarget, resolveExport, resolveImport } from "../modules/link.ts";
import { type Import, type ModuleRecords, readRecords } from "../modules/records.ts";
import type { Generator } from "./generator.ts";
import { parseModule } from "./parse.ts";

const NOWHERE = { start: 0, end: 0 };

interface Instance<Record> extends LinkedModule<Record> {
  /** Its imports and exports, with no syntax. */
  readonly module: Module;
  awaits(): boolean;
  read(local: string): unknown;
  isFixed(local: string): boolean;
}

function recordsOf({ imports, exports, starExports, dependencies }: ResolvedRecords): ModuleRecords {
  return {
    imports: new Map(imports.map(([local, item]) => [local, { ...item, span: NOWHERE }])),
    exports: new Map(
      exports.map(([name, item]) => [name, typeof item === "string" ? item : { ...item, span: NOWHERE }]),
    ),
    starExports: [...starExports],
    requests: dependencies.map((specifier) => ({ specifier, span: NOWHERE, locals: undefined })),
  };
}

/** By specifier. */
function attributesIn({ body }: ast.Program): Map<string, ImportAttributes> {
  const found = new Map<string, ImportAttributes>();
  for (const node of body) {
    if (!("source" in node) || !node.source) continue;
    const pairs = node.attributes.map(({ key, value }) => [key.type === "Literal" ? key.value : key.name, value.value]);
    found.set(node.source.value, Object.fromEntries(pairs));
  }
  return found;
}

function missingExport(module: Module, item: Import): SyntaxError {
  const problem =
    resolveImport(module, item) === "ambiguous"
      ? `contains conflicting star exports for name '${item.name}'`
      : `does not provide an export named '${item.name}'`;
  return new SyntaxError(`The requested module '${item.specifier}' ${problem}`);
}

export class ModuleGraph<Record> {
  private readonly byUrl = new Map<string, Instance<Record>>();

  constructor(
    private readonly machine: Machine<Record>,
    private readonly generator: Generator<Record>,
  ) {}

  /** If it throws, nothing of what it has read is kept. */
  link(found: FoundModule<Record>): LinkedModule<Record> {
    const fresh = new Map<Instance<Record>, boolean>();
    try {
      const root = this.load(found, fresh);
      for (const [{ module }, isChecked] of fresh) if (!isChecked) this.checkImports(module);
      return root;
    } catch (error) {
      for (const { module } of fresh.keys()) this.byUrl.delete(module.url!);
      throw error;
    }
  }

  private instanceOf({ url }: Module): Instance<Record> {
    return this.byUrl.get(url!)!;
  }

  private checkImports(module: Module): void {
    for (const item of [...module.records.imports.values(), ...module.records.exports.values()])
      if (typeof item !== "string" && typeof resolveImport(module, item) !== "object")
        throw missingExport(module, item);
  }

  /** `fresh` gets what is read, and whether the build has checked its imports. */
  private load({ url, read }: FoundModule<Record>, fresh: Map<Instance<Record>, boolean>): Instance<Record> {
    const known = this.byUrl.get(url);
    if (known) return known;
    const found = read();
    const [instance, attributes] = "text" in found ? this.compile(found) : [this.adopt(found)];
    this.byUrl.set(url, instance);
    if (!("text" in found)) return instance;
    fresh.set(instance, found.records !== undefined);
    const { records, dependencies } = instance.module;
    for (const { specifier } of records.requests) {
      if (dependencies.has(specifier) || (found.isTrusted && this.generator.isCore(specifier))) continue;
      dependencies.set(specifier, this.load(found.find(specifier, attributes!.get(specifier) ?? {}), fresh).module);
    }
    return instance;
  }

  private adopt(ready: ReadyModule<Record>): Instance<Record> {
    const { url, variableExports, record, namespace } = ready;
    const module = { ...newModule({ path: url, text: "" }, "module"), url, isOpaque: true };
    for (const name of Reflect.ownKeys(namespace()))
      if (typeof name === "string") module.records.exports.set(name, name);
    return {
      module,
      record,
      namespace,
      awaits: () => this.machine.isAsync(record()),
      read: (name) => Reflect.get(namespace(), name),
      isFixed: (name) => !variableExports.includes(name),
    };
  }

  private compile(text: ModuleText<Record>): [Instance<Record>, Map<string, ImportAttributes>] {
    const { url, newRecord } = text;
    const program = parseModule(text);
    const records = text.records ? recordsOf(text.records) : readRecords(program);
    const { hasTopLevelAwait, imports, locals, start } = this.generator.module(text, program, records);
    const module = { ...newModule({ path: url, text: "" }, "module"), url, records };

    const values = Array.from(imports, (): unknown => undefined);
    const targets = new Map<number, ExportTarget>();
    const access = (index: number): unknown => {
      const target = remember(
        targets,
        index,
        () => resolveImport(module, records.imports.get(imports[index])!) as ExportTarget,
      );
      const value = this.valueOf(target);
      if (target.local === undefined || this.instanceOf(target.module).isFixed(target.local)) values[index] = value;
      return value;
    };
    const environment = { access, values, referrer: undefined as object | undefined };
    const [run, read] = start(environment);

    const createRecord = (): Record => {
      const waits = [...importedBy(module)].some((each) => this.instanceOf(each).awaits());
      const dependencies = Array.from(new Set(module.dependencies.values()), (each) => this.instanceOf(each).record);
      return newRecord(run, hasTopLevelAwait ? "awaits" : waits ? "waits" : "module", dependencies);
    };
    let namespace: object | undefined;
    const instance: Instance<Record> = {
      module,
      record: () => (environment.referrer ??= createRecord() as object) as Record,
      namespace: () => (namespace ??= this.createNamespace(module)),
      awaits: () => hasTopLevelAwait,
      read: (local) => read(locals.get(local)![0]),
      isFixed: (local) => locals.get(local)![1],
    };
    return [instance, attributesIn(program)];
  }

  private valueOf({ module, local }: ExportTarget): unknown {
    const instance = this.instanceOf(module);
    return local === undefined ? instance.namespace() : instance.read(local);
  }

  private createNamespace(module: Module): object {
    const exports = exportedNames(module)
      .toSorted()
      .flatMap((name) => {
        const target = resolveExport(module, name);
        return typeof target === "object" ? { name, target } : [];
      });
    return this.machine.createNamespace(
      exports.map(({ name }) => name),
      (index) => this.valueOf(exports[index].target),
    );
  }
}
