// The names that an ES module can import from a CommonJS module: those that Node's lexer finds in its text.
import { createRequire } from "node:module";
import type * as lexer from "cjs-module-lexer";
import type { Module } from "./graph.ts";

function lex(text: string): lexer.Exports {
  // The package's CommonJS build needs no WebAssembly, and is loaded only by the builds that use it.
  const { parse } = createRequire(import.meta.url)("cjs-module-lexer") as typeof lexer;
  try {
    return parse(text);
  } catch {
    // The parser took it, so this is syntax that the lexer does not know, such as TypeScript's.
    return { exports: [], reexports: [] };
  }
}

export function detectExports(
  root: Module,
  follow: (specifier: string, requirer: Module) => Module | undefined,
): string[] {
  const modules = new Set([root]);
  const names: string[][] = [];
  for (const module of modules) {
    const { exports, reexports } = lex(module.source.text);
    names.push(exports);
    for (const specifier of reexports) {
      const next = follow(specifier, module);
      if (next?.format === "commonjs") modules.add(next);
    }
  }
  return names.flat();
}
