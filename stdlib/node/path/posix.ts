// node:path, for paths that are separated by slashes.
import { invalidType, requireString } from "../../host/errors.ts";

declare const process: { cwd(): string };

export interface ParsedPath {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

export const sep = "/";
export const delimiter = ":";

/** The names in a path, without `.`, and with `..` only at the start of a relative one. */
function namesIn(path: string): string[] {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== ".." || path[0] !== "/") names.push(name);
  }
  return names;
}

/** Where the last name starts and ends. Trailing slashes do not count. */
function lastName(path: string): [start: int, end: int] {
  requireString(path, "path");
  let end = path.length;
  while (end > 0 && path[end - 1] === "/") end--;
  return [end === 0 ? 0 : path.lastIndexOf("/", end - 1) + 1, end];
}

export function isAbsolute(path: string): boolean {
  requireString(path, "path");
  return path[0] === "/";
}

export function normalize(path: string): string {
  const root = isAbsolute(path) ? "/" : "";
  const rest = namesIn(path).join("/");
  if (root && !rest) return root;
  return root + (rest || ".") + (path.endsWith("/") ? "/" : "");
}

export function join(...paths: string[]): string {
  for (const path of paths) requireString(path, "path");
  return normalize(paths.filter((path) => path !== "").join("/"));
}

export function resolve(...paths: string[]): string {
  let joined = "";
  for (let i = paths.length - 1; i >= -1 && joined[0] !== "/"; i--) {
    const path = i < 0 ? process.cwd() : paths[i];
    requireString(path, `paths[${i}]`);
    if (path !== "") joined = `${path}/${joined}`;
  }
  return `/${namesIn(joined).join("/")}`;
}

export function relative(from: string, to: string): string {
  requireString(from, "from");
  requireString(to, "to");
  const [start, goal] = [namesIn(resolve(from)), namesIn(resolve(to))];
  let shared = 0;
  while (shared < start.length && start[shared] === goal[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...goal.slice(shared)].join("/");
}

export function dirname(path: string): string {
  const [start] = lastName(path);
  if (start <= 1) return path[0] === "/" ? "/" : ".";
  return start === 2 && path[0] === "/" ? "//" : path.slice(0, start - 1);
}

export function basename(path: string, suffix?: string): string {
  if (suffix !== undefined) requireString(suffix, "suffix");
  const [start, end] = lastName(path);
  const name = path.slice(start, end);
  if (suffix === path) return "";
  return suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot <= 0 || name === ".." ? "" : name.slice(dot);
}

export function parse(path: string): ParsedPath {
  const [start, end] = lastName(path);
  const root = path[0] === "/" ? "/" : "";
  const [base, ext] = [path.slice(start, end), extname(path)];
  const dir = start > 1 ? path.slice(0, start - 1) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

export function format(pathObject: Partial<ParsedPath>): string {
  if (typeof pathObject !== "object" || pathObject === null)
    throw invalidType("pathObject", "of type object", pathObject);
  const { root, base, name, ext } = pathObject;
  const dir = pathObject.dir || root;
  const file = base || `${name || ""}${ext && ext[0] !== "." ? "." : ""}${ext || ""}`;
  return !dir ? file : dir === root ? dir + file : `${dir}/${file}`;
}

export function toNamespacedPath(path: string): string {
  return path;
}

const path = {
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
  sep,
  delimiter,
};

export const posix: object = Object.assign(path, { posix: path });
export default posix;
