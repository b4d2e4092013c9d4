// How a profile names a function and the places in it, so that edits elsewhere change neither.
//
// A function's own text is its source without the functions inside it, its comments and its white space. Its
// hash is of that text, and a place is an offset in it.
import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Span } from "../diagnostics/diagnostic.ts";
import type { Func } from "../ir/ir.ts";
import type { ModuleIr } from "../ir/module.ts";
import { remember } from "../ir/remember.ts";
import { shortHash } from "./format.ts";

/** A comment, or else a run of text. Taking a regular expression for either only changes which edits count. */
const PIECES = /\/\/.*|\/\*[^]*?\*\/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[^\s"'/]+|\S)/g;
/** What an anonymous function is assigned to, in the text before it. */
const ASSIGNED_NAME = /([\w$.]+)\s*=\s*$/;
const MAX_NAME_LENGTH = 80;

export interface Identity {
  readonly func: Func;
  readonly file: string;
  readonly name: string;
  readonly hash: string;
  /** From an offset in the source. */
  placeOf(position: number): number;
}

/** The folder of the nearest package.json, or else the entry's own. */
function projectOf(entry: string): string {
  for (let folder = dirname(entry); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, "package.json"))) return folder;
  return dirname(entry);
}

export function isIngotsFile(file: string): boolean {
  return file.startsWith("ingot:");
}

function fileOf({ name, source }: ModuleIr, project: string): string {
  if (!source) return `ingot:${name}`;
  return /.*\/node_modules\/(.*)/.exec(source.path)?.[1] ?? `./${relative(project, source.path)}`;
}

function ownText(text: string, { start, end }: Span, inner: readonly Span[]): Pick<Identity, "hash" | "placeOf"> {
  const pieces: { start: number; length: number; place: number }[] = [];
  let own = "";
  let from = start;
  for (const skipped of [...inner, { start: end, end }]) {
    for (const { 1: piece, index } of text.slice(from, skipped.start).matchAll(PIECES)) {
      if (piece === undefined) continue;
      pieces.push({ start: from + index, length: piece.length, place: own.length });
      own += piece;
    }
    from = Math.max(from, skipped.end);
  }
  const placeOf = (position: number): number => {
    let low = -1;
    for (let high = pieces.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (pieces[middle].start <= position) low = middle;
      else high = middle;
    }
    return low < 0 ? 0 : pieces[low].place + Math.min(position - pieces[low].start, pieces[low].length);
  };
  return { hash: shortHash(own), placeOf };
}

/** ingot's own modules keep no text, so the keys that a function uses stand in for it. */
function withoutText(func: Func, file: string): Identity {
  const hash = shortHash(String(func.allInsts().map(({ op, aux }) => aux.key ?? op)));
  return { func, file, name: func.name.slice(func.name.lastIndexOf("__") + 2), hash, placeOf: () => 0 };
}

function spanOf({ info, source }: Func): Span {
  return info.role === "module" ? { start: 0, end: source!.text.length } : info;
}

function nameOf({ info, source }: Func, outer: string | undefined): string {
  if (info.role === "module") return "(top level)";
  const before = source!.text.slice(Math.max(0, info.start - MAX_NAME_LENGTH), info.start);
  return (info.displayName || ASSIGNED_NAME.exec(before)?.[1] || `${outer}>`).slice(0, MAX_NAME_LENGTH);
}

/** In the order of the source. Functions that the compiler made up have no text, and are left out. */
function identifyIn({ funcs, source }: ModuleIr, file: string): Identity[] {
  const written = funcs.filter(({ info }) => (info.role === "module" ? source : info.end > info.start));
  if (!source) return written.map((func) => withoutText(func, file));
  const isModule = (func: Func): number => Number(func.info.role === "module");
  const nodes = written
    .toSorted((a, b) => isModule(b) - isModule(a) || a.info.start - b.info.start || b.info.end - a.info.end)
    .map((func) => ({ func, span: spanOf(func), name: "", inner: [] as Span[] }));
  const open: typeof nodes = [];
  for (const node of nodes) {
    while (open.length > 1 && open.at(-1)!.span.end <= node.span.start) open.pop();
    const outer = open.at(-1);
    node.name = nameOf(node.func, outer?.name);
    // A class's constructor and the initializer of its fields both span the class, and have the same own text.
    if (open.length > 1 && outer!.span.start === node.span.start && outer!.span.end === node.span.end) {
      node.inner = outer!.inner;
      continue;
    }
    outer?.inner.push(node.span);
    open.push(node);
  }
  return nodes.map(({ func, span, name, inner }) => ({ func, file, name, ...ownText(source.text, span, inner) }));
}

/** By file, then in the order of the source. Of functions that are alike in all else, the later get a number. */
export function identify(modules: readonly ModuleIr[], entry: string): Identity[] {
  const project = projectOf(entry);
  const files = modules.map((module) => ({ module, file: fileOf(module, project) }));
  const twins = new Map<string, Func[]>();
  return files
    .toSorted((a, b) => Number(a.file > b.file) - Number(a.file < b.file))
    .flatMap(({ module, file }) => identifyIn(module, file))
    .map((identity) => {
      const { func, file, name, hash } = identity;
      const count = remember(twins, `${file} ${name} ${hash}`, () => []).push(func);
      return count > 1 ? { ...identity, name: `${name}#${count}` } : identity;
    });
}
