// Finds the uses of globals that Node has and ingot lacks.
import { join } from "node:path";
import type * as ast from "oxc-parser";
import { filesUnder, STDLIB } from "../driver/installation.ts";
import type { Module } from "../modules/graph.ts";
import { lastName } from "../modules/nearby-files.ts";
import { readTable } from "../modules/tables.ts";
import { forEachNode, withoutTypes } from "../modules/walk.ts";
import { Likelihood, type Obstacle, placeOf } from "./finding.ts";

/** Those of Node 26 that are not part of the language. */
const NODE_GLOBALS = `
  AbortController AbortSignal Blob BroadcastChannel Buffer ByteLengthQueuingStrategy CloseEvent CompressionStream
  CountQueuingStrategy Crypto CryptoKey CustomEvent DOMException DecompressionStream ErrorEvent Event EventTarget File
  FormData Headers MessageChannel MessageEvent MessagePort Navigator Performance PerformanceEntry PerformanceMark
  PerformanceMeasure PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming QuotaExceededError
  ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest
  ReadableStreamDefaultController ReadableStreamDefaultReader Request Response Storage SubtleCrypto TextDecoder
  TextDecoderStream TextEncoder TextEncoderStream TransformStream TransformStreamDefaultController URL URLPattern
  URLSearchParams WebAssembly WebSocket WritableStream WritableStreamDefaultController WritableStreamDefaultWriter atob
  btoa crypto fetch localStorage navigator sessionStorage structuredClone`;

const GLOBAL_OBJECT = new Set(["globalThis", "global"]);

/** Of those that the modules spell. */
function lackingGlobals(modules: readonly Module[]): string[] {
  const spelt = NODE_GLOBALS.match(/\w+/g)!.filter((name) => modules.some(({ words }) => words?.spelt.has(name)));
  if (spelt.length === 0) return [];
  const tables = [join(STDLIB, "web", "globals.ts"), ...filesUnder(join(STDLIB, "globals"), /\.ts$/)].map(readTable);
  return spelt.filter((name) => !tables.some((table) => table.has(name)));
}

/** The name in `name` or `globalThis.name`. */
function globalNamed(typed: ast.Node): string {
  const node = withoutTypes(typed);
  return node.type === "MemberExpression" && !GLOBAL_OBJECT.has(lastName(node.object)) ? "" : lastName(node);
}

function patternsIn(node: ast.Node): ast.Node[] {
  const params = "params" in node ? (node.params as ast.Node[]) : [];
  return "id" in node && node.id ? [node.id, ...params] : params;
}

/** The operand that must be an object or a function. */
function dereferencedBy(node: ast.Node): ast.Node | null {
  if (node.type === "MemberExpression") return node.optional ? null : node.object;
  if (node.type === "CallExpression") return node.optional ? null : node.callee;
  if (node.type === "BinaryExpression") return node.operator === "instanceof" ? node.right : null;
  return node.type === "NewExpression" ? node.callee : "superClass" in node ? node.superClass : null;
}

class GlobalUses {
  readonly uses: ast.Node[] = [];
  /** In any scope. */
  readonly declared: Set<string>;
  /** By `typeof name`, or by reading `globalThis.name` for its own sake. */
  readonly tested = new Set<string>();
  readonly assigned = new Set<string>();

  constructor({ program, records }: Module, names: readonly string[]) {
    this.declared = new Set(records.imports.keys());
    const used = new Set<ast.Node>();
    forEachNode(program, (node) => {
      for (const pattern of patternsIn(node)) forEachNode(pattern, (part) => void this.declared.add(lastName(part)));
      const operand = dereferencedBy(node);
      if (operand && names.includes(globalNamed(operand))) used.add(withoutTypes(operand));
      if (node.type === "UnaryExpression" && node.operator === "typeof") this.tested.add(globalNamed(node.argument));
      else if (node.type === "MemberExpression" && !used.has(node)) this.tested.add(globalNamed(node));
      else if (node.type === "Literal" && typeof node.value === "string") this.tested.add(node.value);
      else if (node.type === "AssignmentExpression") this.assigned.add(lastName(node.left));
    });
    this.uses.push(...[...used].toSorted((a, b) => a.start - b.start));
  }
}

/** A global that the file tests for, or that any file may define, is only a possible obstacle. */
export function missingGlobals(modules: readonly Module[]): Obstacle[] {
  const lacking = lackingGlobals(modules);
  const files = modules.flatMap((module) => {
    const names = lacking.filter((name) => module.words?.spelt.has(name));
    return names.length > 0 ? { source: module.source, found: new GlobalUses(module, names) } : [];
  });
  return files.flatMap(({ source, found }) =>
    found.uses.flatMap((use): Obstacle | [] => {
      const name = globalNamed(use);
      if (use.type === "Identifier" && found.declared.has(name)) return [];
      const isExpected = found.tested.has(name) || files.some((file) => file.found.assigned.has(name));
      return {
        id: "missing-global",
        message: `This will fail: ingot lacks the global ${name}`,
        ...placeOf(source, use),
        atMost: isExpected ? Likelihood.Possible : undefined,
      };
    }),
  );
}
