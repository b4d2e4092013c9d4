// Finds the modules that a file may give to `require` or `import()`, so that they can be compiled in.
import { readdirSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type * as ast from "oxc-parser";
import type { Source, Span } from "../diagnostics/diagnostic.ts";
import { DynamicUses } from "./dynamic-uses.ts";
import { lastName, PathReader, UNKNOWN } from "./nearby-files.ts";
import type { RequestKind } from "./resolve.ts";
import { isInstalled } from "./tsconfig.ts";
import { constantText, forEachNode, leftChain, withoutTypes } from "./walk.ts";

export interface Mention {
  readonly kind: RequestKind;
  readonly specifier: string;
  /** False for `require.resolve` and `import.meta.resolve`. */
  readonly loads: boolean;
  /** Where it is asked for. Undefined if it is only a guess. */
  readonly span?: Span;
}

type Manner = Pick<Mention, "kind" | "loads">;

const MODULE_FILE = /(?<!\.d)\.(?:[cm]?[jt]s|json)$/;
const RELATIVE = /^\.\.?\//;
const REQUIRE: Manner = { kind: "require", loads: true };

/** By how the callee is spelt. */
const REQUESTERS = new Map<string, Manner>([
  ["module.require", REQUIRE],
  ["require.main.require", REQUIRE],
  ["process.getBuiltinModule", REQUIRE],
  ["globalThis.process.getBuiltinModule", REQUIRE],
  ["import.meta.resolve", { kind: "import", loads: false }],
]);

/** The text of a short chain of names. */
function spelling(typed: ast.Node, depth = 2): string {
  const node = withoutTypes(typed);
  if (node.type === "Identifier") return node.name;
  if (node.type === "MetaProperty") return `${node.meta.name}.${node.property.name}`;
  if (depth === 0 || node.type !== "MemberExpression" || node.computed) return "";
  return `${spelling(node.object, depth - 1)}.${node.property.name}`;
}

function createsRequire(node: ast.Node): node is ast.CallExpression {
  return node.type === "CallExpression" && /(^|_)createRequire[$\d]*$/.test(lastName(node.callee));
}

function mayBeRequire(typed: ast.Node, names: ReadonlySet<string>): boolean {
  const node = withoutTypes(typed);
  const either = (...parts: ast.Node[]): boolean => parts.some((part) => mayBeRequire(part, names));
  if (node.type === "ConditionalExpression") return either(node.consequent, node.alternate);
  if (node.type === "LogicalExpression")
    return either(node.right) || (node.left.type !== node.type && either(node.left));
  return node.type === "Identifier" ? names.has(node.name) : createsRequire(node);
}

/** The variable that a node gives a value, and that value. */
function assignmentIn(node: ast.Node): [name: string, value: ast.Node] | undefined {
  if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init)
    return [node.id.name, node.init];
  return node.type === "AssignmentExpression" && node.left.type === "Identifier"
    ? [node.left.name, node.right]
    : undefined;
}

/** Bundlers rename `require` to `__require`, and what `createRequire` gives may have any name. */
function findRequireNames(program: ast.Program, text: string): Set<string> {
  const names = new Set(["require", "__require"]);
  if (!/createRequire|[=?:|&]\s*require\b\s*[^\s(.]/.test(text)) return names;
  forEachNode(program, (node) => {
    const [name, value] = assignmentIn(node) ?? [];
    if (value && mayBeRequire(value, names)) names.add(name!);
  });
  return names;
}

/** The constant text at each end of a template or a concatenation. */
function endsOf(node: ast.Node): [prefix: string, suffix: string] {
  if (node.type === "TemplateLiteral") return [node.quasis[0].value.cooked!, node.quasis.at(-1)!.value.cooked!];
  if (node.type !== "BinaryExpression" || node.operator !== "+") return ["", ""];
  const [first] = leftChain(node, (left) => left.type === "BinaryExpression" && left.operator === "+");
  return [constantText(first.left) ?? "", constantText(node.right) ?? ""];
}

/** The specifiers that an expression such as `./locales/${name}.js` could give for the files in its folder. */
function matchingFiles([prefix, suffix]: readonly [string, string], source: Source): string[] {
  const folder = /^\.{0,2}\/(?:.*\/)?/.exec(prefix)?.[0];
  const path = folder && (isAbsolute(folder) ? folder : join(dirname(source.path), folder));
  if (!path || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(path)
    .toSorted()
    .map((name) => folder + name)
    .filter((file) => MODULE_FILE.test(file))
    .flatMap((file) => [file, file.replace(/\.\w+$/, ""), file.replace(/ts$/, "js")])
    .filter((specifier) => specifier.startsWith(prefix) && specifier.endsWith(suffix));
}

export class RequestFinder {
  readonly uses: DynamicUses;
  private readonly mentions = new Map<string, Mention>();
  private readonly requireNames: ReadonlySet<string>;
  private readonly relativePaths: string[] = [];
  /** The calls that join paths. */
  private readonly joins: ast.Node[] = [];
  private readonly computed = new Set<RequestKind>();
  private paths: PathReader | undefined;

  constructor(
    private readonly program: ast.Program,
    private readonly source: Source,
  ) {
    this.requireNames = findRequireNames(program, source.text);
    this.uses = new DynamicUses(source.text, this.requireNames);
  }

  /** A node must come after its parent. */
  note(node: ast.Node): void {
    if (node.type === "ImportExpression") this.addArgument(node.source, { kind: "import", loads: true });
    else if (node.type === "CallExpression" && node.arguments.length > 0) this.noteCall(node);
    else if (node.type === "Literal" && typeof node.value === "string" && RELATIVE.test(node.value))
      this.relativePaths.push(node.value);
    const [name, value] = assignmentIn(node) ?? [];
    if (value && this.requireNames.has(name!)) this.uses.contain(value);
    this.uses.note(node);
  }

  /** A computed specifier may be any path to a module that the file spells out. */
  finish(): Mention[] {
    if (this.computed.size === 0) return [...this.mentions.values()];
    const joined = this.joins.map((node) => this.nearbyPath(node)).filter((path) => MODULE_FILE.test(path));
    const spelt = [
      ...this.relativePaths.filter((path) => MODULE_FILE.test(path)),
      ...joined.flatMap((path) => this.expand(path)),
    ];
    for (const kind of this.computed) for (const specifier of spelt) this.add({ kind, specifier, loads: true });
    return [...this.mentions.values()];
  }

  private add(mention: Mention): void {
    const key = `${mention.kind} ${mention.specifier}`;
    if (!this.mentions.get(key)?.loads) this.mentions.set(key, mention);
  }

  private mannerOf(typed: ast.Node): Manner | undefined {
    const callee = withoutTypes(typed);
    if (mayBeRequire(callee, this.requireNames)) return REQUIRE;
    if (callee.type !== "MemberExpression") return undefined;
    const resolves = lastName(callee) === "resolve" && mayBeRequire(callee.object, this.requireNames);
    return resolves ? { kind: "require", loads: false } : REQUESTERS.get(spelling(callee));
  }

  private noteCall(node: ast.CallExpression): void {
    const [first, options] = node.arguments;
    const name = lastName(node.callee);
    const manner = this.mannerOf(node.callee);
    if (manner) {
      this.uses.contain(node.callee);
      this.addArgument(first, manner);
      if (options && manner.kind === "require" && !manner.loads) this.uses.add("loads", node);
    } else if (createsRequire(node)) {
      if (!this.nearbyPath(first) || this.nearbyPath(first).includes(UNKNOWN)) this.uses.add("loads", node);
    } else if (name === "require" && constantText(first)) {
      // The receiver may be an alias of `module`.
      this.add({ ...REQUIRE, specifier: constantText(first)! });
    } else if (name === "join" || name === "resolve") this.joins.push(node);
  }

  /** Empty unless the expression is a path that starts from the file's own place. */
  private nearbyPath(node: ast.Node): string {
    const { program, source } = this;
    if (!/__dirname|__filename|import\.meta/.test(source.text)) return "";
    const path = (this.paths ??= new PathReader({ program, source })).valueOf(node);
    return isAbsolute(path) &&
      path.split("/")[1] === source.path.split("/")[1] &&
      !source.text.includes(path.split(UNKNOWN)[0])
      ? path
      : "";
  }

  private expand(path: string): string[] {
    const parts = path.split(UNKNOWN);
    return parts.length === 1 ? parts : matchingFiles([parts[0], parts.at(-1)!], this.source);
  }

  private addArgument(typed: ast.Node, manner: Manner): void {
    const node = withoutTypes(typed);
    if (node.type === "ConditionalExpression")
      return [node.consequent, node.alternate].forEach((branch) => this.addArgument(branch, manner));
    const path = constantText(node) ?? (this.nearbyPath(node) || UNKNOWN);
    if (!path.includes(UNKNOWN))
      return this.add({ ...manner, specifier: path, span: { start: node.start, end: node.end } });

    const ends = endsOf(node);
    const matches = RELATIVE.test(ends[0])
      ? matchingFiles(ends, this.source)
      : path === UNKNOWN
        ? []
        : this.expand(path);
    // What a package picks from a folder of its own is all compiled in.
    if (matches.length === 0 || !isInstalled(this.source.path)) this.uses.add("loads", node);
    if (manner.loads) this.computed.add(manner.kind);
    for (const specifier of matches) this.add({ ...manner, specifier });
  }
}
