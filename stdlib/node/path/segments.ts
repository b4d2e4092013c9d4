// What paths for POSIX and for Windows share.
import { invalidType } from "../../host/errors.ts";

export interface ParsedPath {
  root: string;
  dir: string;
  base: string;
  ext: string;
  name: string;
}

/** Removes empty and `.` segments, and applies `..`. The result has no slash at either end. */
export function simplify(path: string, isRooted: boolean): string {
  const kept: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept[kept.length - 1] !== "..") kept.pop();
    else if (!isRooted) kept.push(segment);
  }
  return kept.join("/");
}

export function formatWith(separator: string, parts: Partial<ParsedPath>): string {
  if (typeof parts !== "object" || parts === null) throw invalidType("pathObject", "of type object", parts);
  const dir = parts.dir || parts.root;
  const ext = !parts.ext ? "" : parts.ext.startsWith(".") ? parts.ext : `.${parts.ext}`;
  const base = parts.base || `${parts.name || ""}${ext}`;
  return !dir ? base : dir === parts.root ? `${dir}${base}` : `${dir}${separator}${base}`;
}
