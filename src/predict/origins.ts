// Whose code a function is. The flow sees most of what reaches a program's own code, and little of a package's.
import type { Func } from "../ir/ir.ts";
import { isInstalled } from "../modules/tsconfig.ts";

/** In code units. Nobody writes a longer file: it is a bundle, and mostly packages. */
const MAX_WRITTEN_LENGTH = 1 << 20;

export function isPackage({ source }: Func): boolean {
  return source !== undefined && (source.text.length > MAX_WRITTEN_LENGTH || isInstalled(source.path));
}

/** As against the program's packages and Node's modules, of which it uses only a part. */
export function isOwn(func: Func): boolean {
  return func.source !== undefined && !isPackage(func);
}
