// `createRequire`. For a module's own place it needs no loader.
import { requireFunction, requireFunctionAt } from "../../es/module/commonjs.ts";
import { findLoader } from "../../es/module/loader.ts";
import { ModuleRecord } from "../../es/module/record.ts";
import { invalidValue } from "../internal/errors.ts";
import { unimplemented } from "../internal/stand-ins.ts";
import { callerPath } from "./caller.ts";

function toPath(location: string): string {
  return location.startsWith("file://")
    ? decodeURIComponent(location.slice("file://".length).replace(/[?#].*/, ""))
    : location;
}

export function createRequire(filename: unknown): object {
  const path = typeof filename === "string" || typeof filename === "object" ? toPath(String(filename)) : "";
  if (!path.startsWith("/"))
    throw invalidValue("filename", filename, "must be a file URL object, file URL string, or absolute path string");
  const own = requireFunctionAt(path);
  if (own) return own;
  if (!findLoader()) return requireFunctionAt(toPath(callerPath())) ?? unimplemented(`require from ${path}`);
  return requireFunction(new ModuleRecord(() => {}, "commonjs", path.endsWith("/") ? `${path}noop.js` : path, []));
}
