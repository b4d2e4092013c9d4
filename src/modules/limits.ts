// Refuses, before it is parsed, a file that would exhaust the compiler or that is not UTF-8.
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";

export const MAX_SOURCE_MEGABYTES = 64;
/** The parser recurses on the machine's stack, and crashes some thousands of levels down. */
const MAX_NESTING = 500;

/** What hides brackets: a comment, a string, or a regular expression where an operand is due. */
const OPAQUE = [
  /\/\/.*/,
  /\/\*[^]*?(?:\*\/|$)/,
  /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?/,
  /'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?/,
  /\/(?<=(?:[(,=:[!&|?{;>]|return)\s{0,80}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//,
];
const TOKEN = new RegExp(`${OPAQUE.map(({ source }) => source).join("|")}|[()[\\]{}\`]`, "g");
const TEMPLATE_TOKEN = /\\[^]|`|\$\{/g;

export function checkSourceSize(path: string, bytes: number): void {
  if (bytes <= MAX_SOURCE_MEGABYTES << 20) return;
  throw new BuildError("too-large", `Cannot compile ${displayPath(path)}: it is over ${MAX_SOURCE_MEGABYTES} MB`, {
    suggestion: "Keep data in a file of its own, and build with --embed.",
  });
}

export function checkEncoding(path: string, [first, second]: Uint8Array): void {
  const hasMark = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  if (!hasMark && (first === 0) === (second === 0)) return;
  throw new BuildError("not-utf-8", `Cannot compile ${displayPath(path)}: it is saved as UTF-16`, {
    suggestion: "Save it as UTF-8.",
  });
}

export function checkNesting(source: Source): void {
  const open: string[] = [];
  for (let at = 0; ;) {
    const inTemplate = open.at(-1) === "`";
    const pattern = inTemplate ? TEMPLATE_TOKEN : TOKEN;
    pattern.lastIndex = at;
    const token = pattern.exec(source.text)?.[0];
    if (token === undefined) return;
    at = pattern.lastIndex;
    if (token === "${" || (!inTemplate && token.length === 1 && "([{`".includes(token))) open.push(token);
    else if (token.length === 1 && ")]}`".includes(token)) open.pop();
    if (open.length > MAX_NESTING) {
      throw new BuildError("too-deep", `Brackets are nested more than ${MAX_NESTING} deep`, {
        source,
        span: { start: at - 1, end: at },
      });
    }
  }
}
