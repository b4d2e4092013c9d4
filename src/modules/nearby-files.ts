// Finds where a module reads a file beside itself. That works on another machine only if the executable has the file.
import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as ast from "oxc-parser";
import type { Module } from "./graph.ts";
import { packageOf } from "./tsconfig.ts";
import { constantText, forEachNode, withoutTypes } from "./walk.ts";

export const READER = /^(?:(?:readFile|readdir|open|opendir|copyFile|cp)(?:Sync)?|createReadStream)$/;
const OWN_PLACE = /__dirname|__filename|import\.meta/;
/** Stands for a part of a path that is known only at run time. */
export const UNKNOWN = "\u{E000}";
const MAX_DEPTH = 12;
const MAX_ASSET_BYTES = 32 << 20;

/** The last name in `a.b`, which compilers of modules also write as `(0, a.b)`. */
export function lastName(typed: ast.Node): string {
  const node = withoutTypes(typed);
  if (node.type === "SequenceExpression") return lastName(node.expressions.at(-1)!);
  if (node.type === "MemberExpression" && !node.computed) return node.property.name;
  return node.type === "Identifier" ? node.name : "";
}

/** Works out paths, with a file: URL standing as its path. It goes by spelling; a mistake costs a warning or a spare file. */
export class PathReader {
  /** A name that is declared twice has no initializer. */
  private readonly initializers = new Map<string, ast.Node | null>();
  private readonly file: string;

  constructor({ source, program }: Pick<Module, "source" | "program">) {
    this.file = source.path;
    forEachNode(program, (node) => {
      if (node.type === "VariableDeclarator" && node.id.type === "Identifier")
        this.initializers.set(node.id.name, this.initializers.has(node.id.name) ? null : node.init);
    });
  }

  valueOf(typed: ast.Node | null | undefined, depth = MAX_DEPTH): string {
    if (!typed || depth === 0) return UNKNOWN;
    const node = withoutTypes(typed);
    const inner = (child?: ast.Node | null): string => this.valueOf(child, depth - 1);
    switch (node.type) {
      case "Identifier":
        return this.ownPlace(node.name) ?? inner(this.initializers.get(node.name));
      case "MemberExpression":
        if (node.object.type === "MetaProperty") return this.ownPlace(`.${lastName(node)}`) ?? UNKNOWN;
        return ["pathname", "href"].includes(lastName(node)) ? inner(node.object) : UNKNOWN;
      case "BinaryExpression":
        return node.operator === "+" ? inner(node.left) + inner(node.right) : UNKNOWN;
      case "TemplateLiteral":
        return node.quasis.map(({ value }, i) => (i > 0 ? inner(node.expressions[i - 1]) : "") + value.cooked).join("");
      case "CallExpression":
      case "NewExpression":
        return this.resultOf(lastName(node.callee), node.arguments.map(inner));
      case "Literal":
        return typeof node.value === "string" || typeof node.value === "number" ? `${node.value}` : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  private ownPlace(name: string): string | undefined {
    if (name === "__dirname" || name === ".dirname") return dirname(this.file);
    return name === "__filename" || name === ".filename" || name === ".url" ? this.file : undefined;
  }

  private resultOf(callee: string, args: readonly string[]): string {
    const [first = UNKNOWN, base = UNKNOWN] = args;
    if (["fileURLToPath", "pathToFileURL", "normalize"].includes(callee)) return first;
    if (callee === "dirname") return dirname(first);
    if (callee === "join" || callee === "resolve") return join(...args);
    if (callee === "URL" && first.startsWith("data:")) return first;
    const isNearby = callee === "URL" && isAbsolute(base) && !/^(?:\w+:|\/)|%/.test(first);
    return isNearby ? fileURLToPath(new URL(first, pathToFileURL(base))) : UNKNOWN;
  }

  /** The file, or the folder that holds it if the rest is unknown. */
  placeReadBy(call: ast.CallExpression): string | undefined {
    const value = this.valueOf(call.arguments[0]);
    const [known] = value.split(UNKNOWN);
    const startsFromModule = !constantText(call.arguments[0]) && known.split("/")[1] === this.file.split("/")[1];
    if (!isAbsolute(known) || !startsFromModule) return undefined;
    return resolve(known === value || existsSync(known) ? known : dirname(known));
  }
}

/** Each call that reads, with what it reads. */
export function nearbyReads(module: Module): [ast.CallExpression, string][] {
  const { source, program, ownPath } = module;
  if (ownPath || !OWN_PLACE.test(source.text)) return [];
  const paths = new PathReader(module);
  const calls: ast.CallExpression[] = [];
  forEachNode(program, (node) => {
    if (node.type === "CallExpression" && node.arguments.length > 0 && READER.test(lastName(node.callee)))
      calls.push(node);
  });
  return calls
    .toSorted((a, b) => a.start - b.start)
    .flatMap((call) => {
      const place = paths.placeReadBy(call);
      return place && existsSync(place) ? [[call, place]] : [];
    });
}

/** The `.wasm` files beside it that it names. Their loaders work out the folder in ways that cannot be followed. */
export function namedWasmFiles({ source }: Module): string[] {
  if (!source.text.includes(".wasm")) return [];
  const names = new Set(source.text.match(/(?<=["'`])[\w@./-]{1,200}\.wasm(?=["'`])/g));
  return Array.from(names, (name) => join(dirname(source.path), name)).filter((path) => existsSync(path));
}

/** The files in its own package that an installed module reads by constant paths. */
export function packageAssets(module: Module): string[] {
  const folder = packageOf(module.source.path);
  const isAsset = (path: string): boolean =>
    path.startsWith(`${folder}/`) && statSync(path).isFile() && statSync(path).size <= MAX_ASSET_BYTES;
  if (!folder || module.isVendored) return [];
  return [...nearbyReads(module).map(([, place]) => place), ...namedWasmFiles(module)].filter(isAsset);
}

/** The package.json that governs the file. */
export function manifestAbove(path: string): string | undefined {
  const folder = dirname(path);
  if (existsSync(join(folder, "package.json"))) return join(folder, "package.json");
  return folder === path ? undefined : manifestAbove(folder);
}
