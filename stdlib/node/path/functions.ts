// The functions of node:path, for POSIX.
import { requireString } from "../../host/errors.ts";
import { process } from "../../host/process/process.ts";
import { formatWith, type ParsedPath, simplify } from "./segments.ts";

const SLASH = 47;

export const sep = "/";
export const delimiter = ":";

export function isAbsolute(path: string): boolean {
  requireString(path, "path");
  return path.charCodeAt(0) === SLASH;
}

export function normalize(path: string): string {
  const isRooted = isAbsolute(path);
  const simple = simplify(path, isRooted);
  if (simple === "" && isRooted) return "/";
  return (isRooted ? "/" : "") + (simple || ".") + (path.endsWith("/") ? "/" : "");
}

export function resolve(...paths: string[]): string {
  let whole = "";
  for (let i = paths.length - 1; i >= 0 && whole.charCodeAt(0) !== SLASH; i--) {
    requireString(paths[i], `paths[${i}]`);
    if (paths[i] !== "") whole = `${paths[i]}/${whole}`;
  }
  // A program may have replaced `process.cwd`.
  if (whole.charCodeAt(0) !== SLASH) whole = `${(process() as unknown as { cwd(): string }).cwd()}/${whole}`;
  return `/${simplify(whole, true)}`;
}

export function join(...paths: string[]): string {
  let whole = "";
  for (const path of paths) {
    requireString(path, "path");
    if (path !== "") whole = whole === "" ? path : `${whole}/${path}`;
  }
  return normalize(whole);
}

export function relative(from: string, to: string): string {
  requireString(from, "from");
  requireString(to, "to");
  const source = resolve(from).split("/").filter(Boolean);
  const target = resolve(to).split("/").filter(Boolean);
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).fill(".."), ...target.slice(shared)].join("/");
}

/** Where the last segment ends, before any trailing slashes. */
function baseEnd(path: string): int {
  requireString(path, "path");
  let end = path.length;
  while (end > 0 && path.charCodeAt(end - 1) === SLASH) end--;
  return end;
}

function baseStart(path: string, end: int): int {
  return end === 0 ? 0 : path.lastIndexOf("/", end - 1) + 1;
}

export function dirname(path: string): string {
  const start = baseStart(path, baseEnd(path));
  if (start <= 1) return isAbsolute(path) ? "/" : ".";
  return start === 2 && isAbsolute(path) ? "//" : path.slice(0, start - 1);
}

export function basename(path: string, suffix?: string): string {
  if (suffix !== undefined) requireString(suffix, "suffix");
  const end = baseEnd(path);
  const base = path.slice(baseStart(path, end), end);
  if (suffix === path) return "";
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

export function extname(path: string): string {
  const base = basename(path);
  const dot = base.lastIndexOf(".");
  return dot <= 0 || base === ".." ? "" : base.slice(dot);
}

export function parse(path: string): ParsedPath {
  const start = baseStart(path, baseEnd(path));
  const root = isAbsolute(path) ? "/" : "";
  const [base, ext] = [basename(path), extname(path)];
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

export function format(parts: Partial<ParsedPath>): string {
  return formatWith(sep, parts);
}

export function toNamespacedPath(path: string): string {
  return path;
}
