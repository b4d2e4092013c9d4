// Glob patterns: `*`, `?`, `**`, `[a-z]`, `{a,b}`, `{1..3}`, and groups such as `+(a|b)`. As in Node, a backslash
// is a separator and escapes nothing.
import { requireString } from "../../host/errors.ts";

export const ANY_DEPTH = "**";

/** A name, ANY_DEPTH, or what a name must match. */
export type Segment = string | RegExp;

const SPECIAL = /[*?[]|[+@!]\(/;
const TOKEN = /[?*+@!]\(|\[[!^]?\]?(?:\[:[a-z]+:\]|[^\]])*\]|\*+|[^]/gu;
const GROUP_ENDS: Record<string, string> = { "?": ")?", "*": ")*", "+": ")+", "@": ")" };

/** As in `[[:alpha:]]`. */
const NAMED_CLASSES: Record<string, string | undefined> = {
  alnum: "\\p{L}\\p{Nl}\\p{Nd}",
  alpha: "\\p{L}\\p{Nl}",
  ascii: "\\x00-\\x7f",
  blank: "\\p{Zs}\\t",
  cntrl: "\\p{Cc}",
  digit: "\\p{Nd}",
  graph: "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}",
  lower: "\\p{Ll}",
  print: "\\P{C}",
  punct: "\\p{P}",
  space: "\\p{Z}\\t\\r\\n\\v\\f",
  upper: "\\p{Lu}",
  word: "\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}",
  xdigit: "A-Fa-f0-9",
};

function translateClass(body: string): string {
  const members = body.replace(/\[:([a-z]+):\]|\]/g, (text, name) => NAMED_CLASSES[name] ?? text.replace("]", "\\]"));
  return `[${members.replace(/^!/, "^")}]`;
}

function alternativesOf(body: string): string[] {
  const range = /^(-?\d+)\.\.(-?\d+)$/.exec(body);
  if (!range) return body.split(",");
  const [low, high] = [Math.min(+range[1], +range[2]), Math.max(+range[1], +range[2])];
  const width = /^0\d/.test(body) ? range[1].length : 0;
  return Array.from({ length: high - low + 1 }, (_, i) => `${low + i}`.padStart(width, "0"));
}

function expandBraces(pattern: string): string[] {
  const found = /\{([^{}]*,[^{}]*|-?\d+\.\.-?\d+)\}/.exec(pattern);
  if (!found) return [pattern];
  const [before, after] = [pattern.slice(0, found.index), pattern.slice(found.index + found[0].length)];
  return [...new Set(alternativesOf(found[1]).flatMap((each) => expandBraces(before + each + after)))];
}

/** Consumes tokens up to the end of the group that it is in. */
function translate(tokens: string[], isInGroup: boolean): string {
  let source = "";
  for (let token; (token = tokens.shift()) !== undefined && !(isInGroup && token === ")");) {
    if (token.length === 2 && token[1] === "(") {
      const group = translate(tokens, true);
      if (token === "!(") source += `(?!(?:${group})${isInGroup ? "" : translate([...tokens], false)}$).*?`;
      else source += `(?:${group}${GROUP_ENDS[token[0]]}`;
    } else if (token[0] === "*") source += ".*?";
    else if (token === "?") source += ".";
    else if (token === "|" && isInGroup) source += token;
    else if (token.length > 2) source += translateClass(token.slice(1, -1));
    else source += token.replace(/[$()*+.?[\]^{|}]/g, "\\$&");
  }
  return source;
}

function toSegment(text: string): Segment {
  if (text === ANY_DEPTH || !SPECIAL.test(text)) return text;
  // Only a dot matches the one that starts a name.
  const guard = /^(?:[?*+@]\()?\./.test(text) ? "" : "(?!\\.)";
  return new RegExp(`^${guard}(?=.)${translate(text.match(TOKEN)!, false)}$`, "su");
}

/** One list for each choice among the braces. A slash at either end gives an empty segment there. */
export function parseGlob(pattern: string): Segment[][] {
  requireString(pattern, "pattern");
  return expandBraces(pattern).map((each) => each.split(/[\\/]+/).map(toSegment));
}

export function matchesName(segment: Segment, name: string): boolean {
  return segment === ANY_DEPTH
    ? !name.startsWith(".")
    : typeof segment === "string"
      ? segment === name
      : segment.test(name);
}

function matchesNames(segments: readonly Segment[], names: readonly string[]): boolean {
  if (segments.length === 0) return names.length === 0 || (names.length === 1 && names[0] === "");
  const [first, ...others] = segments;
  if (names.length === 0) return false;
  if (first === ANY_DEPTH && matchesNames(others, names)) return true;
  if (!matchesName(first, names[0])) return false;
  return matchesNames(others, names.slice(1)) || (first === ANY_DEPTH && matchesNames(segments, names.slice(1)));
}

export function matchesGlob(path: string, pattern: string): boolean {
  requireString(path, "path");
  const names = path.split(/\/+/);
  return parseGlob(pattern).some((segments) => matchesNames(segments, names));
}
