// Whose code a function is. The flow sees most of what reaches a program's own code, and little of a package's.
import type { Func } from "../ir/ir.ts";

export function isPackage({ source }: Func): boolean {
  return source?.path.includes("/node_modules/") ?? false;
}

/** As against the program's packages and Node's modules, of which it uses only a part. */
export function isOwn(func: Func): boolean {
  return func.source !== undefined && !isPackage(func);
}
