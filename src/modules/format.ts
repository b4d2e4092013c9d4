// Whether a file is an ES module or CommonJS: its extension says, or else its package, or else its syntax.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type * as ast from "oxc-parser";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { isTypeScript, parseProgram, readSource } from "./parse.ts";
import { isTypeOnly } from "./records.ts";
import { forEachNode } from "./walk.ts";

export type DeclaredFormat = "module" | "commonjs";

export interface Parsed {
  readonly format: DeclaredFormat;
  readonly program: ast.Program;
}

function parseJson(source: Source): unknown {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    const { message } = error as Error;
    const start = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    throw new BuildError("syntax-error", message.replace(/ at position.*/, ""), {
      source,
      span: { start, end: start },
    });
  }
}

export function checkJson(source: Source): Source {
  parseJson(source);
  return source;
}

export class Formats {
  private readonly byFolder = new Map<string, DeclaredFormat | undefined>();

  declaredFor(path: string): DeclaredFormat | undefined {
    if (/\.m[jt]s$/.test(path)) return "module";
    return /\.c[jt]s$/.test(path) ? "commonjs" : this.packageType(dirname(path));
  }

  private packageType(folder: string): DeclaredFormat | undefined {
    if (!this.byFolder.has(folder)) this.byFolder.set(folder, this.findPackageType(folder));
    return this.byFolder.get(folder);
  }

  private findPackageType(folder: string): DeclaredFormat | undefined {
    if (basename(folder) === "node_modules") return undefined;
    const path = join(folder, "package.json");
    if (!existsSync(path)) return dirname(folder) === folder ? undefined : this.packageType(dirname(folder));
    const type = (parseJson(readSource(path)) as { type?: unknown } | null)?.type;
    return type === "module" || type === "commonjs" ? type : undefined;
  }
}

function hasModuleSyntax(program: ast.Program, text: string): boolean {
  let found = program.body.some((node) => /^(Import|Export\w+)Declaration$/.test(node.type) && !isTypeOnly(node));
  if (!found && text.includes("import.meta"))
    forEachNode(program, (node) => void (found ||= node.type === "MetaProperty" && node.meta.name === "import"));
  return found;
}

function attempt(source: Source, format: DeclaredFormat): Parsed | BuildError {
  try {
    return { format, program: parseProgram(source, format) };
  } catch (error) {
    if (error instanceof BuildError) return error;
    throw error;
  }
}

/** As in Node, a file of no declared format is CommonJS unless it parses only as a module. */
export function parseEitherWay(source: Source, declared: DeclaredFormat | undefined): Parsed {
  // TypeScript that is to become CommonJS is still written with `import`.
  if (declared === "module" || (declared && !isTypeScript(source.path)))
    return { format: declared, program: parseProgram(source, declared) };
  // A guess, to spare most modules a second parse.
  const guessed = /^(import|export)\b/m.test(source.text) ? attempt(source, "module") : undefined;
  if (guessed && "program" in guessed && hasModuleSyntax(guessed.program, source.text)) return guessed;
  const asCommonJs = attempt(source, "commonjs");
  if ("program" in asCommonJs && !hasModuleSyntax(asCommonJs.program, source.text)) return asCommonJs;
  const asModule = guessed ?? attempt(source, "module");
  if ("program" in asModule) return asModule;
  throw guessed || "program" in asCommonJs ? asModule : asCommonJs;
}
