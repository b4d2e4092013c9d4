// One walk over a file, for what the loader must know before any scope is analysed.
import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { validateRegExpLiteral } from "@eslint-community/regexpp";
import type * as ast from "oxc-parser";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import type { RequestKind } from "./resolve.ts";
import { constantText, forEachNode, leftChain, withoutTypes } from "./walk.ts";
import { Words } from "./words.ts";

export interface Mention {
  readonly kind: RequestKind;
  readonly specifier: string;
  /** False for `require.resolve` and `import.meta.resolve`. */
  readonly loads: boolean;
}

export interface Scan {
  /** The identifiers that are used as values, outside `import` declarations. */
  readonly names: Set<string>;
  readonly words: Words;
  readonly requests: Map<string, Mention>;
  readonly hasTopLevelAwait: boolean;
}

const IMPORT_SPECIFIERS = new Set(["ImportSpecifier", "ImportDefaultSpecifier", "ImportNamespaceSpecifier"]);
const RELATIVE_MODULE_PATH = /^\.\.?\/.*\.(?:[cm]?[jt]s|json)$/;

/** By how the callee is spelt. Bundlers rename `require` to `__require`. */
const REQUESTERS = new Map<string, Omit<Mention, "specifier">>([
  ["require", { kind: "require", loads: true }],
  ["__require", { kind: "require", loads: true }],
  ["module.require", { kind: "require", loads: true }],
  ["createRequire()", { kind: "require", loads: true }],
  ["process.getBuiltinModule", { kind: "require", loads: true }],
  ["globalThis.process.getBuiltinModule", { kind: "require", loads: true }],
  ["require.resolve", { kind: "require", loads: false }],
  ["import.meta.resolve", { kind: "import", loads: false }],
]);

/** The text of a short chain of names. */
function spelling(typed: ast.Node, depth = 2): string {
  const node = withoutTypes(typed);
  if (node.type === "Identifier") return node.name;
  if (node.type === "MetaProperty") return `${node.meta.name}.${node.property.name}`;
  if (depth > 0 && node.type === "CallExpression") return `${spelling(node.callee, 0)}()`;
  if (depth === 0 || node.type !== "MemberExpression" || node.computed) return "";
  return `${spelling(node.object, depth - 1)}.${node.property.name}`;
}

function createsRequire(typed: ast.Node): boolean {
  const node = withoutTypes(typed);
  return node.type === "CallExpression" && /(^|[._])createRequire[$\d]*$/.test(spelling(node.callee));
}

/** The constant text at each end of a template or a concatenation. */
function endsOf(node: ast.Node): [prefix: string, suffix: string] {
  if (node.type === "TemplateLiteral") return [node.quasis[0].value.cooked!, node.quasis.at(-1)!.value.cooked!];
  if (node.type !== "BinaryExpression" || node.operator !== "+") return ["", ""];
  const [first] = leftChain(node, (left) => left.type === "BinaryExpression" && left.operator === "+");
  return [constantText(first.left) ?? "", constantText(node.right) ?? ""];
}

/** The specifiers that an expression such as `./locales/${name}.js` could give for the files in its folder. */
function matchingFiles(node: ast.Node, source: Source): string[] {
  const [prefix, suffix] = endsOf(node);
  const folder = /^\.\.?\/(?:.*\/)?/.exec(prefix)?.[0];
  const path = join(dirname(source.path), folder ?? "");
  if (!folder || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(path)
    .toSorted()
    .map((name) => folder + name)
    .filter((file) => RELATIVE_MODULE_PATH.test(file) && !/\.d\.[cm]?ts$/.test(file))
    .flatMap((file) => [file, file.replace(/\.\w+$/, ""), file.replace(/ts$/, "js")])
    .filter((specifier) => specifier.startsWith(prefix) && specifier.endsWith(suffix));
}

function checkRegExp(node: ast.RegExpLiteral, source: Source): void {
  try {
    validateRegExpLiteral(`/${node.regex.pattern}/${node.regex.flags}`);
  } catch (error) {
    throw new BuildError("syntax-error", (error as Error).message, { source, span: node });
  }
}

function awaitsOutsideFunctions(program: ast.Program): boolean {
  let found = false;
  forEachNode(program, (node) => {
    found ||= node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    found ||= node.type === "VariableDeclaration" && node.kind === "await using";
    return "params" in node ? "skip" : undefined;
  });
  return found;
}

export function scanProgram(program: ast.Program, source: Source): Scan {
  const names = new Set<string>();
  const words = new Words(program);
  const requests = new Map<string, Mention>();
  const paths: string[] = [];
  // What `createRequire` gives may have any name, and the walk may meet a call before the declaration.
  const requireNames = new Set<string>();
  const callsOfNames: ast.CallExpression[] = [];
  const mayCreateRequire = source.text.includes("createRequire");
  const computed = new Set<RequestKind>();
  const add = (mention: Mention): void => {
    const key = `${mention.kind} ${mention.specifier}`;
    if (!requests.get(key)?.loads) requests.set(key, mention);
  };
  const addArgument = (typed: ast.Node, how: Omit<Mention, "specifier">): void => {
    const node = withoutTypes(typed);
    const specifier = constantText(node);
    if (specifier !== undefined) add({ ...how, specifier });
    else if (node.type === "ConditionalExpression")
      for (const branch of [node.consequent, node.alternate]) addArgument(branch, how);
    else if (how.loads) {
      computed.add(how.kind);
      for (const match of matchingFiles(node, source)) add({ ...how, specifier: match });
    }
  };

  forEachNode(program, (node) => {
    words.note(node);
    if (node.type === "Identifier") names.add(node.name);
    else if (IMPORT_SPECIFIERS.has(node.type)) return "skip";
    else if (node.type === "ImportExpression") addArgument(node.source, { kind: "import", loads: true });
    else if (node.type === "Literal" && "regex" in node) checkRegExp(node, source);
    else if (node.type === "Literal" && typeof node.value === "string" && RELATIVE_MODULE_PATH.test(node.value))
      paths.push(node.value);
    const how = node.type === "CallExpression" && node.arguments.length > 0 && REQUESTERS.get(spelling(node.callee));
    if (how) addArgument(node.arguments[0], how);
    else if (mayCreateRequire && node.type === "CallExpression" && node.arguments.length > 0) callsOfNames.push(node);
    if (mayCreateRequire && node.type === "VariableDeclarator" && node.init && createsRequire(node.init))
      requireNames.add(spelling(node.id));
    return undefined;
  });
  for (const { callee, arguments: args } of callsOfNames)
    if (callee.type === "Identifier" && requireNames.has(callee.name))
      addArgument(args[0], { kind: "require", loads: true });
  // A computed specifier may be any path that the file spells out.
  for (const kind of computed) for (const specifier of paths) add({ kind, specifier, loads: true });
  return {
    names,
    words,
    requests,
    hasTopLevelAwait: source.text.includes("await") && awaitsOutsideFunctions(program),
  };
}
