// Intl must leave RegExp.$1 and its kin alone. The library's literals do, and so do the patterns that this makes.
import { regExpLiteral, regExpOfPattern } from "../../es/regexp/instance.ts";

/** The source must be valid. */
export function hiddenRegExp(source: string, flags = ""): RegExp {
  return regExpOfPattern(regExpLiteral(source, flags, true)) as RegExp;
}
