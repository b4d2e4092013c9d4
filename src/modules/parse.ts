// From a path to text, and from text to syntax.
import { readFileSync, statSync } from "node:fs";
import { parseSync, type Program } from "oxc-parser";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { checkEncoding, checkNesting, checkSourceSize } from "./limits.ts";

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

export function parseScript(text: string): Program {
  return parseProgram({ path: "eval.js", text }, "script");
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
