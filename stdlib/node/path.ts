// node:path, for POSIX.
import { invalidType, notImplemented, requireString } from "../host/errors.ts";
import { process } from "../host/process/process.ts";

const SLASH = 47;
const DOT = 46;

export interface ParsedPath {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

export const sep = "/";
export const delimiter = ":";

/** Removes empty and `.` segments, and applies `..`. The result has no slash at either end. */
function simplify(path: string, isRooted: boolean): string {
  const kept: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept[kept.length - 1] !== "..") kept.pop();
    else if (!isRooted) kept.push(segment);
  }
  return kept.join("/");
}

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
  if (typeof parts !== "object" || parts === null) throw invalidType("pathObject", "of type object", parts);
  const dir = parts.dir || parts.root;
  const ext = !parts.ext ? "" : parts.ext.charCodeAt(0) === DOT ? parts.ext : `.${parts.ext}`;
  const base = parts.base || `${parts.name || ""}${ext}`;
  return !dir ? base : dir === parts.root ? `${dir}${base}` : `${dir}/${base}`;
}

export function toNamespacedPath(path: string): string {
  return path;
}

export function matchesGlob(): never {
  throw notImplemented("path.matchesGlob");
}

const functions = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  matchesGlob,
};

/** Packages take these out of the object as they load, so only a call throws. */
export const win32: Indexable = { sep: "\\", delimiter: ";" };
for (const name of Object.keys(functions)) {
  win32[name] = (): never => {
    throw notImplemented(`path.win32.${name}`);
  };
}

export const posix = { ...functions, sep, delimiter, win32, posix: {} };
posix.posix = win32.posix = posix;
win32.win32 = win32;

export default posix;
