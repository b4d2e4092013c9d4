// The text of a module that is loaded at run time, and whether it is CommonJS or an ES module.
import { plainError } from "../internal/errors.ts";
import { requirePart } from "../internal/parts.ts";
import { scopeOf } from "./manifests.ts";
import { treeOf } from "./places.ts";
import type { stripTypeScriptTypes } from "./typescript.ts";

export type Format = "module" | "commonjs";

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path);
}

/** Undefined where only its syntax can tell. */
export function declaredFormat(path: string): Format | undefined {
  if (/\.m[jt]s$/.test(path)) return "module";
  if (/\.c[jt]s$/.test(path)) return "commonjs";
  const type = scopeOf(treeOf(path), path)?.manifest.type;
  return type === "module" || type === "commonjs" ? type : undefined;
}

export function readText(path: string): string {
  const text = treeOf(path).readText(path);
  if (/^(?:\uFFFD\uFFFD|[^\0]\0[^\0]\0)/.test(text))
    throw new SyntaxError(`Cannot load ${path}: it is saved as UTF-16. Save it as UTF-8`);
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

export function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    (error as Error).message = `${path}: ${(error as Error).message}`;
    throw error;
  }
}

export function toJavaScript(path: string, text: string): string {
  if (!isTypeScript(path)) return text;
  if (path.includes("/node_modules/")) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${path}"`;
    throw plainError("ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING", message);
  }
  return requirePart<typeof stripTypeScriptTypes>("stripTypeScriptTypes")(text);
}
