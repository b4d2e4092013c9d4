// The compiler as a build calls it, to translate a literal to C. Nothing in this folder may import more of the
// library than runs under the intrinsics in src/emit/regexp/intrinsics.ts.
import { type CompiledPattern, compilePattern } from "./compile.ts";
import { parseFlags } from "./flags.ts";
import { parsePattern } from "./parse.ts";

export function compileLiteral(source: string, flagLetters: string): CompiledPattern & { flags: int } {
  const flags = parseFlags(flagLetters);
  const { code, sets } = compilePattern(parsePattern(source, flags, keepMessage), flags);
  return { flags, code, sets };
}

function keepMessage(message: string): unknown {
  return message;
}
