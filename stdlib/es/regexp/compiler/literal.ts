// The compiler as a build calls it, to translate a pattern to machine code. Nothing in this folder may import more of the
// library than runs under the intrinsics in src/emit/regexp/intrinsics.ts.
import { type CompiledPattern, compilePattern } from "./compile.ts";
import { parseFlags } from "./flags.ts";
import { parsePattern } from "./parse.ts";

export function compileLiteral(source: string, flagLetters: string): (CompiledPattern & { flags: int }) | undefined {
  const flags = parseFlags(flagLetters);
  if (flags < 0) return undefined;
  try {
    const { code, sets } = compilePattern(parsePattern(source, flags, keepMessage), flags);
    return { flags, code, sets };
  } catch (thrown) {
    if (typeof thrown === "string") return undefined;
    throw thrown;
  }
}

function keepMessage(message: string): unknown {
  return message;
}
