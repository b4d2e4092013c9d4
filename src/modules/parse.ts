// From a path to text, and from text to syntax.
import { readFileSync, statSync } from "node:fs";
import { validateRegExpLiteral } from "@eslint-community/regexpp";
import { parseSync, type Program, type RegExpLiteral } from "oxc-parser";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { checkEncoding, checkNesting, checkSourceSize } from "./limits.ts";
import { forEachNode } from "./walk.ts";

export function readSource(path: string): Source {
  try {
    checkSourceSize(path, statSync(path).size);
    const bytes = readFileSync(path);
    checkEncoding(path, bytes);
    return { path, text: new TextDecoder().decode(bytes) };
  } catch (error) {
    if (error instanceof BuildError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    const reasons: Record<string, string> = {
      ENOENT: "no such file",
      EISDIR: "it is a folder",
      EACCES: "permission denied",
    };
    throw new BuildError("unreadable-file", `Cannot read ${displayPath(path)}: ${reasons[code ?? ""] ?? code}`);
  }
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

/** The parser lets some bad patterns through. */
export function checkRegExp(node: RegExpLiteral, source: Source): void {
  try {
    validateRegExpLiteral(`/${node.regex.pattern}/${node.regex.flags}`);
  } catch (error) {
    throw new BuildError("syntax-error", (error as Error).message, { source, span: node });
  }
}

export function parseScript(text: string): Program {
  const source = { path: "eval.js", text };
  const program = parseProgram(source, "script");
  forEachNode(program, (node) => {
    if (node.type === "Literal" && "regex" in node) checkRegExp(node, source);
  });
  return program;
}

export function parseProgram(source: Source, sourceType: "module" | "commonjs" | "script"): Program {
  checkNesting(source);
  const result = parseSync(source.path, source.text, {
    sourceType,
    preserveParens: false,
    showSemanticErrors: true,
  });
  const [error] = result.errors;
  if (error) {
    throw new BuildError("syntax-error", error.message, {
      source,
      span: error.labels.at(-1),
      suggestion: error.helpMessage ?? undefined,
    });
  }
  return result.program;
}
