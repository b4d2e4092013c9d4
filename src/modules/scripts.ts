// Finds the scripts that a module may give to a worker or to a child process, so that they can be compiled in.
//
// A pool takes a path in any of its options, so in the program's own code every path that leads from the module to a
// script counts. It goes by spelling; a mistake costs a spare module, or an error that names the script at run time.
import { createHash } from "node:crypto";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type * as ast from "oxc-parser";
import type { Module } from "./graph.ts";
import { lastName, PathReader, READER, UNKNOWN } from "./nearby-files.ts";
import { isInstalled } from "./tsconfig.ts";
import { constantText, forEachNode, withoutTypes } from "./walk.ts";

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
const STARTER = /^(?:fork|\w*Worker\w*)$/;
const MENTIONS_STARTER = /\b(?:fork|Worker)\b/;
/** Other libraries have functions of these names too. */
const HOMES = new Map([
  ["Worker", "worker_threads"],
  ["fork", "child_process"],
]);
const DATA_URL = /^data:(?:text|application)\/javascript(?:;charset=[\w-]+)?(;base64)?,(.*)$/s;

export interface Script {
  /** What the program asks for it by, as stdlib/node/internal/entries.ts has it. */
  readonly name: string;
  /** The file need not exist, and may lack its extension. */
  readonly path: string;
  /** For code that is in no file. */
  readonly text?: string;
}

function optionNamed(options: ast.Node | undefined, name: string): ast.Node | undefined {
  const object = options && withoutTypes(options);
  if (object?.type !== "ObjectExpression") return undefined;
  return object.properties.flatMap((each) =>
    each.type === "Property" && lastName(each.key) === name ? each.value : [],
  )[0];
}

function textOfDataUrl(url: string): string | undefined {
  const [, isBase64, body] = DATA_URL.exec(url) ?? [];
  if (body === undefined) return undefined;
  if (isBase64) return Buffer.from(body, "base64").toString();
  return body.replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());
}

class ScriptFinder {
  readonly scripts: Script[] = [];
  /** The arguments that stand for a script which only the running program will know. */
  readonly unseen: ast.Node[] = [];
  private readonly paths: PathReader;
  private readonly folder: string;

  constructor(private readonly module: Module) {
    this.paths = new PathReader(module);
    this.folder = dirname(module.source.path);
  }

  /** Any expression. A path that is written out whole does not start from the module. */
  notePath(node: ast.Node): void {
    const path = constantText(node) === undefined ? this.paths.valueOf(node) : "";
    if (isAbsolute(path) && SCRIPT.test(path) && !path.includes(UNKNOWN)) this.addFile(resolve(path));
  }

  /** An expression that is known to stand for a script. */
  noteArgument(node: ast.Node | undefined): void {
    const path = this.paths.valueOf(node);
    const text = textOfDataUrl(path);
    if (path.includes(UNKNOWN)) return;
    if (text !== undefined) return this.addCode(`data:${text}`, text, ".mjs");
    if (isAbsolute(path)) return this.addFile(resolve(path));
    // It will be taken from the current folder, which is most likely one of these.
    for (const folder of [this.folder, "."]) this.scripts.push({ name: `path:${path}`, path: resolve(folder, path) });
  }

  noteCall({ callee, arguments: args }: ast.CallExpression | ast.NewExpression): void {
    const name = lastName(callee);
    const evaluates = optionNamed(args[1], "eval");
    const home = HOMES.get(name);
    if (home && args[0] && this.module.source.text.includes(home) && this.paths.valueOf(args[0]).includes(UNKNOWN))
      this.unseen.push(args[0]);
    if (evaluates && !(evaluates.type === "Literal" && !evaluates.value)) {
      const text = this.paths.valueOf(args[0]);
      if (!text.includes(UNKNOWN)) this.addCode(`code:${text}`, text, "");
    } else if (STARTER.test(name)) this.noteArgument(args[0]);
    else if (name === "setupPrimary" || name === "setupMaster") this.noteArgument(optionNamed(args[0], "exec"));
  }

  /** The files that `require.resolve` and `import.meta.resolve` name. */
  noteResolved(): void {
    for (const { path, target } of this.module.requests) if (!target && SCRIPT.test(path)) this.addFile(path);
  }

  private addFile(path: string): void {
    this.scripts.push({ name: path, path });
  }

  private addCode(name: string, text: string, extension: string): void {
    const digest = createHash("sha256").update(name).digest("hex").slice(0, 8);
    this.scripts.push({ name, path: join(this.folder, `[worker eval ${digest}]${extension}`), text });
  }
}

export function findScripts(module: Module): Pick<ScriptFinder, "scripts" | "unseen"> {
  const { source, program } = module;
  if (isInstalled(source.path) && !MENTIONS_STARTER.test(source.text)) return { scripts: [], unseen: [] };
  const finder = new ScriptFinder(module);
  forEachNode(program, (node) => {
    const isCall = node.type === "CallExpression" || node.type === "NewExpression";
    if (isCall && READER.test(lastName(node.callee))) return "skip";
    if (isCall) finder.noteCall(node);
    if (node.type !== "Identifier" || node.name === "__filename") finder.notePath(node);
    return undefined;
  });
  finder.noteResolved();
  return finder;
}
