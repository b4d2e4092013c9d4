// Parses a pattern, with the syntax of Annex B where no Unicode flag is set (ECMA-262, 22.2.1 and B.1.2).
import { isAmong, isDigit } from "../../string/ascii.ts";
import { complement, type PointSet } from "../../unicode/point-set.ts";
import { classNode, includesText, literalNode } from "./class-value.ts";
import { readClass } from "./classes.ts";
import { readCharacterEscape, readClassEscape, readGroupName, wordCharacters } from "./escapes.ts";
import { Flag, flagOfLetter } from "./flags.ts";
import { atEnd, eat, END, fail, ignoresCase, peekUnit, readCharacter, type Reader, sees } from "./reader.ts";
import {
  alternationNode,
  anchorNode,
  bounded,
  findGroup,
  type NamedGroup,
  type Node,
  NodeType,
  type Quantifier,
  repeatNode,
  sequenceNode,
  setNode,
  type Tree,
  UNBOUNDED,
} from "./tree.ts";

enum Unit {
  Dollar = 0x24,
  OpenParenthesis = 0x28,
  CloseParenthesis = 0x29,
  Star = 0x2a,
  Plus = 0x2b,
  Dot = 0x2e,
  Zero = 0x30,
  Question = 0x3f,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  Caret = 0x5e,
  OpenBrace = 0x7b,
  Bar = 0x7c,
}

const MAX_CAPTURES = 2 ** 15;

export const LINE_TERMINATORS: PointSet = [0xa, 0xb, 0xd, 0xe, 0x2028, 0x202a];
const WITHIN_LINE = complement(LINE_TERMINATORS);
const ANY_CHARACTER = complement([]);

interface Parser extends Reader {
  /** In the whole pattern, with the match itself. */
  readonly totalCaptures: int;
  /** So far. */
  captureCount: int;
  readonly groups: NamedGroup[];
  /** The names of the groups that could be set together with one at the cursor. */
  readonly rivalNames: string[];
  readonly referencedNames: string[];
  hasBackReferences: boolean;
}

/** Whether `\1` and `\k` are references depends on groups that may come later, so those are counted first. */
function newParser(source: string, flags: int, errorFor: Parser["errorFor"]): Parser {
  let totalCaptures: int = 1;
  let hasNames = false;
  let classDepth: int = 0;
  for (let at: int = 0; at < source.length; at++) {
    const unit = $stringUnit(source, at);
    if (unit === Unit.Backslash) at++;
    else if (unit === Unit.OpenBracket) classDepth = flags & Flag.UnicodeSets ? classDepth + 1 : 1;
    else if (unit === Unit.CloseBracket && classDepth > 0) classDepth--;
    if (unit !== Unit.OpenParenthesis || classDepth > 0) continue;
    const isLookbehind = $hasTextAt(source, "(?<=", at) || $hasTextAt(source, "(?<!", at);
    const isNamed = $hasTextAt(source, "(?<", at) && !isLookbehind;
    if (isNamed || !$hasTextAt(source, "(?", at)) totalCaptures++;
    hasNames ||= isNamed;
  }
  return {
    source,
    patternFlags: flags,
    errorFor,
    unicode: (flags & Flag.EitherUnicode) !== 0,
    hasNames,
    at: 0,
    flags,
    totalCaptures,
    captureCount: 1,
    groups: [],
    rivalNames: [],
    referencedNames: [],
    hasBackReferences: false,
  };
}

/** -1 if there is none. */
function readDecimal(parser: Parser): int {
  if (!isDigit(peekUnit(parser, 0))) return -1;
  let value: int = 0;
  while (isDigit(peekUnit(parser, 0))) value = bounded(value * 10 + readCharacter(parser, false) - Unit.Zero);
  return value;
}

/** Stays in place if the brace starts no quantifier. */
function readBraces(parser: Parser): Quantifier | undefined {
  const start: int = parser.at++;
  const min = readDecimal(parser);
  const limit = eat(parser, ",") ? readDecimal(parser) : min;
  if (min >= 0 && eat(parser, "}")) return { min, max: limit < 0 ? UNBOUNDED : limit, greedy: !eat(parser, "?") };
  parser.at = start;
  return undefined;
}

function readQuantifier(parser: Parser): Quantifier | undefined {
  const unit = peekUnit(parser, 0);
  if (unit === Unit.OpenBrace) {
    const quantifier = readBraces(parser);
    if (quantifier === undefined && parser.unicode) fail(parser, "Incomplete quantifier");
    if (quantifier !== undefined && quantifier.min > quantifier.max)
      fail(parser, "numbers out of order in {} quantifier");
    return quantifier;
  }
  if (unit !== Unit.Star && unit !== Unit.Plus && unit !== Unit.Question) return undefined;
  parser.at++;
  return { min: unit === Unit.Plus ? 1 : 0, max: unit === Unit.Question ? 1 : UNBOUNDED, greedy: !eat(parser, "?") };
}

function readGroupBody(parser: Parser): Node {
  const body = readDisjunction(parser);
  return eat(parser, ")") ? body : fail(parser, "Unterminated group");
}

function declareName(parser: Parser, name: string, index: int): void {
  if (includesText(parser.rivalNames, name)) fail(parser, "Duplicate capture group name");
  $append(parser.rivalNames, name);
  const group = findGroup(parser.groups, name);
  if (group === undefined) $append(parser.groups, { name, captures: [index] });
  else $append(group.captures, index);
}

function readCapture(parser: Parser, isNamed: boolean): Node {
  if (parser.captureCount >= MAX_CAPTURES) fail(parser, "Too many captures");
  const index: int = parser.captureCount++;
  if (isNamed) declareName(parser, readGroupName(parser), index);
  const body = readGroupBody(parser);
  return { type: NodeType.Capture, minLength: body.minLength, body, index };
}

/** Reads the `i-s:` of `(?i-s:`, and gives the flags inside the group. */
function readModifiers(parser: Parser): int {
  let flags = parser.flags;
  let seen: int = 0;
  let removing = false;
  while (!eat(parser, ":")) {
    if (eat(parser, "-")) {
      if (removing) fail(parser, "Multiple dashes in flag group");
      removing = true;
      continue;
    }
    const flag: int = flagOfLetter(peekUnit(parser, 0)) & Flag.Modifiers;
    if (flag === 0) fail(parser, "Invalid group");
    if (seen & flag) fail(parser, "Repeated flag in flag group");
    seen |= flag;
    flags = removing ? flags & ~flag : flags | flag;
    parser.at++;
  }
  return removing && seen === 0 ? fail(parser, "Invalid flag group") : flags;
}

/** After the `(`. */
function readGroup(parser: Parser): Node {
  if (!eat(parser, "?")) return readCapture(parser, false);
  const behind = eat(parser, "<");
  const negated = eat(parser, "!");
  if (negated || eat(parser, "="))
    return { type: NodeType.Look, minLength: 0, body: readGroupBody(parser), behind, negated };
  if (behind) return readCapture(parser, true);
  const outerFlags = parser.flags;
  parser.flags = readModifiers(parser);
  const body = readGroupBody(parser);
  parser.flags = outerFlags;
  return body;
}

function backReference(parser: Parser, target: int | string): Node {
  parser.hasBackReferences = true;
  if (typeof target === "string") $append(parser.referencedNames, target);
  return { type: NodeType.BackReference, minLength: 0, target, ignoresCase: ignoresCase(parser) };
}

function readAtomEscape(parser: Parser): Node {
  const value = readClassEscape(parser, false);
  if (value !== undefined) return classNode(parser, value);
  const start: int = ++parser.at;
  if ((parser.unicode || parser.hasNames) && eat(parser, "k"))
    return eat(parser, "<") ? backReference(parser, readGroupName(parser)) : fail(parser, "Invalid named reference");
  const index = peekUnit(parser, 0) === Unit.Zero ? -1 : readDecimal(parser);
  if (index > 0 && index < parser.totalCaptures) return backReference(parser, index);
  if (index > 0 && parser.unicode) fail(parser, "Invalid escape");
  parser.at = start;
  return literalNode(parser, readCharacterEscape(parser, false));
}

function readAtom(parser: Parser, unit: int): Node {
  if (unit === Unit.Backslash) return readAtomEscape(parser);
  if (unit === Unit.Star || unit === Unit.Plus || unit === Unit.Question) fail(parser, "Nothing to repeat");
  if (unit === Unit.OpenBrace && readBraces(parser) !== undefined) fail(parser, "Nothing to repeat");
  if (parser.unicode && isAmong(unit, "{}]")) fail(parser, "Lone quantifier brackets");
  const point = readCharacter(parser, parser.unicode);
  if (point === Unit.OpenParenthesis) return readGroup(parser);
  if (point === Unit.OpenBracket) return classNode(parser, readClass(parser));
  if (point === Unit.Dot) return setNode(parser.flags & Flag.DotAll ? ANY_CHARACTER : WITHIN_LINE);
  return literalNode(parser, point);
}

function seesUnrepeatableLook(parser: Parser): boolean {
  return (
    sees(parser, "(?<=") || sees(parser, "(?<!") || (parser.unicode && (sees(parser, "(?=") || sees(parser, "(?!")))
  );
}

function readTerm(parser: Parser, unit: int): Node {
  if (unit === Unit.Caret || unit === Unit.Dollar) {
    parser.at++;
    return anchorNode(unit === Unit.Caret, (parser.flags & Flag.Multiline) !== 0);
  }
  if (unit === Unit.Backslash) {
    const negated = eat(parser, "\\B");
    if (negated || eat(parser, "\\b"))
      return { type: NodeType.WordBoundary, minLength: 0, word: wordCharacters(parser), negated };
  }
  const firstCapture = parser.captureCount;
  const isUnrepeatable = unit === Unit.OpenParenthesis && seesUnrepeatableLook(parser);
  const atom = readAtom(parser, unit);
  const quantifier = readQuantifier(parser);
  if (quantifier === undefined) return atom;
  if (isUnrepeatable) fail(parser, "Invalid quantifier");
  return repeatNode(atom, quantifier, firstCapture, parser.captureCount);
}

function readAlternative(parser: Parser): Node {
  const items: Node[] = [];
  for (;;) {
    const unit = peekUnit(parser, 0);
    if (unit === END || unit === Unit.Bar || unit === Unit.CloseParenthesis) return sequenceNode(items);
    $append(items, readTerm(parser, unit));
  }
}

function readDisjunction(parser: Parser): Node {
  const { rivalNames } = parser;
  const outerCount: int = rivalNames.length;
  const innerNames: string[] = [];
  const alternatives = [readAlternative(parser)];
  while (eat(parser, "|")) {
    for (let i: int = outerCount; i < rivalNames.length; i++) $append(innerNames, rivalNames[i]);
    $resizeArray(rivalNames, outerCount);
    $append(alternatives, readAlternative(parser));
  }
  for (let i: int = 0; i < innerNames.length; i++) $append(rivalNames, innerNames[i]);
  return alternationNode(alternatives);
}

export function parsePattern(source: string, flags: int, errorFor: Parser["errorFor"]): Tree {
  const parser = newParser(source, flags, errorFor);
  const root = readDisjunction(parser);
  if (!atEnd(parser)) fail(parser, "Unmatched ')'");
  const { groups, referencedNames } = parser;
  for (let i: int = 0; i < referencedNames.length; i++) {
    if (findGroup(groups, referencedNames[i]) === undefined) fail(parser, "Invalid named capture referenced");
  }
  return { root, captureCount: parser.captureCount, groups, hasBackReferences: parser.hasBackReferences };
}
