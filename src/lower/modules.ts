// A module's own code, and the record by which stdlib/es/module evaluates it and finds what it asks for.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { type LazyRequest, type Module, runtimePath } from "../modules/graph.ts";
import type { RequestKind } from "../modules/resolve.ts";
import { constantText } from "../modules/walk.ts";
import { fromEnvironment, initialize } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { compileFunction, memoizedHelper } from "./functions.ts";
import { declareOutside } from "./globals.ts";
import { newArray } from "./literals.ts";
import { namespaceFunction } from "./namespaces.ts";
import { lowerStatements } from "./statements.ts";
import { closureOf, type ModuleUnit } from "./unit.ts";

function addRequest(b: Builder, record: Inst, { kind, specifier, path, url, target }: LazyRequest): void {
  const add = (hook: string, ...details: Inst[]): void =>
    void b.callHook(hook, record, b.constant(`${kind} ${specifier}`), ...details);
  if (!target) return add("addRequest", b.constant(path), b.constant(url));
  const problem = b.unit.linker.problemOf(target);
  if (problem) {
    const isEarlyError = ["syntax-error", "missing-export"].includes(problem.diagnostic.id);
    return add("addFailedRequest", b.constant(problem.message), b.constant(isEarlyError));
  }
  const namespace = target.format === "module" ? namespaceFunction(b, target) : b.constant(undefined);
  add("addRequest", b.constant(path), b.constant(url), recordFunction(b, target), namespace);
}

function createRecord(b: Builder): Inst {
  const { module, scopes, linker } = b.unit;
  const kind = module.hasTopLevelAwait
    ? "awaits"
    : linker.waitsForAwait(module)
      ? "waits"
      : module.format === "module"
        ? "module"
        : "commonjs";
  const imported = [...new Set(module.dependencies.values())].filter(({ format }) => format !== "core");
  const dependencies = newArray(
    b,
    imported.map((dependency) => recordFunction(b, dependency)),
  );
  const path = b.constant(module.wrapped ? undefined : runtimePath(module));
  const record = b.callHook("newModule", b.constant(closureOf(scopes.top)), b.constant(kind), path, dependencies);
  for (const request of module.requests) addRequest(b, record, request);
  return record;
}

/** The function that gives the module's record. */
export function recordFunction(b: Builder, module: Module): Inst {
  return b.constant(memoizedHelper(b.unit.linker.unitOf(module), "record", createRecord));
}

export function recordOf(b: Builder, module = b.unit.module): Inst {
  if (b.unit.runTime) return fromEnvironment(b, "referrer");
  return b.emit("Call", [recordFunction(b, module), b.constant(undefined)]);
}

function moduleObject(b: Builder): Inst {
  return b.callHook("moduleObject", recordOf(b));
}

function bindCommonJsNames(b: Builder): void {
  const path = runtimePath(b.unit.module);
  const exports = (): Inst => b.emit("GetProperty", [moduleObject(b)], { key: "exports" });
  const values: Record<string, () => Inst> = {
    this: exports,
    exports,
    module: () => moduleObject(b),
    require: () => b.callHook("requireFunction", recordOf(b)),
    __filename: () => b.constant(path),
    __dirname: () => b.constant(path.slice(0, path.lastIndexOf("/") || 1)),
  };
  for (const [name, value] of Object.entries(values)) {
    const binding = b.scope.bindings.get(name)!;
    const isOwn = binding.hasDeadZone || binding.hoisted || binding.kind === "import" || binding.home.in === "constant";
    if (binding.used && !isOwn) initialize(b, binding, value());
  }
}

/** As in Node, importers get the values that the properties had when the module finished. */
function copyExports(b: Builder, wrapped: Module): void {
  const exports = b.callHook("loadCommonJs", recordOf(b, wrapped));
  for (const [name, local] of b.unit.module.records.exports) {
    const isWhole = name === "default" || name === "module.exports";
    const value = isWhole ? exports : b.callHook("commonJsExport", exports, b.constant(name));
    initialize(b, b.scope.bindings.get(local as string)!, value);
  }
}

function lowerModuleBody(b: Builder): void {
  const { format, wrapped, seesCommonJs, source, program } = b.unit.module;
  if (wrapped) return copyExports(b, wrapped);
  if (format === "json") return void b.callHook("exportJson", moduleObject(b), b.constant(source.text));
  declareOutside(b);
  if (seesCommonJs) bindCommonJsNames(b);
  lowerStatements(b, program.body);
}

export function compileModule(unit: ModuleUnit): void {
  compileFunction(unit, unit.scopes.top, "", { body: lowerModuleBody });
}

/** Warns of a request that will fail when it runs, unless the code expects that it may. */
function checkRequest(b: Builder, kind: RequestKind, argument: ast.Node): void {
  const specifier = constantText(argument);
  if (specifier === undefined || b.unit.runTime) return;
  const request = b.unit.module.requests.find((each) => each.kind === kind && each.specifier === specifier);
  const problem = request?.target && b.unit.linker.problemOf(request.target);
  if (problem?.diagnostic.id === "syntax-error" && kind === "require" && !b.handler) throw problem;
  const call = kind === "require" ? "require" : "import()";
  if (problem) b.unit.warn("failing-request", `This ${call} will fail: ${problem.message}`, argument);
  if (request || b.handler || /^(?:\/|file:|data:)/.test(specifier)) return;
  const mayLoad = b.unit.module.dynamicUses?.some(({ need }) => need === "loads");
  const outcome = mayLoad ? "must find its module at run time: the build" : "will fail:";
  b.unit.warn("failing-request", `This ${call} ${outcome} cannot find "${specifier}"`, argument);
}

export function checkRequire(b: Builder, { callee, arguments: args }: ast.CallExpression): void {
  if (callee.type !== "Identifier" || callee.name !== "require" || args.length === 0) return;
  if (b.scope.lookUp("require")?.scope === b.unit.scopes.top) checkRequest(b, "require", args[0]);
}

export function lowerDynamicImport(b: Builder, node: ast.ImportExpression): Inst {
  if (node.phase) throw b.unsupported(node, `\`import.${node.phase}\``);
  checkRequest(b, "import", node.source);
  const specifier = lowerExpression(b, node.source);
  const options = node.options ? lowerExpression(b, node.options) : b.constant(undefined);
  b.position = node.start;
  return b.callHook("importDynamically", recordOf(b), specifier, options);
}

export function lowerImportMeta(b: Builder): Inst {
  const { module, linker } = b.unit;
  return b.callHook("importMeta", recordOf(b), b.constant(module.url ?? linker.loader!.urlOf(module)));
}
