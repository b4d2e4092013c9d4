// Spells the expression at a place in the source, as V8 does in "a.b(...).c is not a function".
//
// An executable has the text but no syntax tree, so this reads chains of names, members and calls from the
// characters. What it cannot follow is an "(intermediate value)". Only messages depend on it.

const INTERMEDIATE = "(intermediate value)";
const WORDS_BEFORE_OPERANDS = " await case delete do else in instanceof new of return throw typeof void yield ";

/** Empty outside the text. */
function charAt(source: string, at: int): string {
  return at >= 0 && at < source.length ? source[at] : "";
}

function isNamePart(char: string): boolean {
  const isAlphanumeric = (char >= "a" && char <= "z") || (char >= "A" && char <= "Z") || (char >= "0" && char <= "9");
  return isAlphanumeric || char === "_" || char === "$" || char === "#" || char > "\xa0";
}

function isSpace(char: string): boolean {
  return char !== "" && char <= " ";
}

function isOperatorPart(char: string): boolean {
  return char !== "" && $indexOfText(",|&?+-*/%", char, 0) >= 0;
}

function isQuote(char: string): boolean {
  return char === '"' || char === "'" || char === "`";
}

/** Moves in the direction of `step` while `test` holds for the next character that way. */
function skip(source: string, at: int, step: int, test: (char: string) => boolean): int {
  while (test(charAt(source, step > 0 ? at : at - 1))) at += step;
  return at;
}

/** The index of the bracket or quote that pairs with the one at `at`, or -1. */
function partnerOf(source: string, at: int, step: int): int {
  let depth = 0;
  let quote = "";
  for (; at >= 0 && at < source.length; at += step) {
    const char = source[at];
    if (quote !== "") quote = char === quote && charAt(source, at - 1) !== "\\" ? "" : quote;
    else if (isQuote(char)) quote = char;
    else if (char === "(" || char === "[" || char === "{") depth += step;
    else if (char === ")" || char === "]" || char === "}") depth -= step;
    if (depth === 0 && quote === "") return at;
  }
  return -1;
}

function wordAt(source: string, start: int): string {
  return $substring(source, start, skip(source, start, 1, isNamePart));
}

function wordBefore(source: string, end: int): string {
  return $substring(source, skip(source, end, -1, isNamePart), end);
}

/** Where the chain that starts at `start` ends. */
function endOfChain(source: string, start: int, takesCalls: boolean): int {
  const first = charAt(source, start);
  const isGroup = first === "(" || first === "[" || first === "{" || isQuote(first);
  let end = isGroup ? partnerOf(source, start, 1) + 1 : skip(source, start, 1, isNamePart);
  while (end > start) {
    const at = skip(source, end, 1, isSpace);
    const char = charAt(source, at);
    if (char === "[" || (char === "(" && takesCalls)) end = partnerOf(source, at, 1) + 1;
    else if (char === ".") end = skip(source, skip(source, at + 1, 1, isSpace), 1, isNamePart);
    else if (char === "?" && charAt(source, at + 1) === ".") end = at + 1;
    else if (char === "!" && at === end && charAt(source, at + 1) !== "=") end++;
    else break;
  }
  return end;
}

/** Steps back over spaces and TypeScript's `!`. */
function trimEnd(source: string, end: int): int {
  end = skip(source, end, -1, isSpace);
  return charAt(source, end - 1) === "!" && !isSpace(charAt(source, end - 2)) ? end - 1 : end;
}

/** Whether a bracket after `end` is a call or an index, and does not start an expression. */
function endsOperand(source: string, end: int): boolean {
  const last = charAt(source, end - 1);
  if (!isNamePart(last)) return last === ")" || last === "]" || last === ".";
  const word = wordBefore(source, end);
  return charAt(source, end - word.length - 1) === "." || $indexOfText(WORDS_BEFORE_OPERANDS, ` ${word} `, 0) < 0;
}

function spellName(source: string, end: int): string {
  const name = wordBefore(source, end);
  const before = skip(source, end - name.length, -1, isSpace);
  const isMember = charAt(source, before - 1) === "." && charAt(source, before - 2) !== ".";
  if (isMember)
    return charAt(source, before - 2) === "?"
      ? `${spell(source, before)}?.${name}`
      : `${spell(source, before - 1)}.${name}`;
  return name === "super" ? INTERMEDIATE : name;
}

/** What is between two brackets: a chain, with a type assertion or not, or two chains and an operator. */
function spellBracketed(source: string, open: int, close: int): string {
  const end = endOfChain(source, skip(source, open + 1, 1, isSpace), true);
  if (end <= open + 1 || end > close) return INTERMEDIATE;
  const next = skip(source, end, 1, isSpace);
  const word = wordAt(source, next);
  if (next === close || word === "as" || word === "satisfies") return spell(source, end);
  const operatorEnd = skip(source, next, 1, isOperatorPart);
  if (operatorEnd === next || endOfChain(source, skip(source, operatorEnd, 1, isSpace), true) !== close)
    return INTERMEDIATE;
  return `(${spell(source, end)} ${$substring(source, next, operatorEnd)} ${spell(source, close)})`;
}

function spellCall(source: string, calleeEnd: int): string {
  const callee = spell(source, calleeEnd);
  const isConstruction = wordBefore(source, skip(source, calleeEnd - callee.length, -1, isSpace)) === "new";
  return isConstruction ? INTERMEDIATE : `${callee}(...)`;
}

function spellIndex(source: string, objectEnd: int, open: int, close: int): string {
  const object = spell(source, objectEnd);
  if (isQuote(source[open + 1]) && partnerOf(source, open + 1, 1) === close - 1)
    return `${object}.${$substring(source, open + 2, close - 1)}`;
  const isOptional = source[objectEnd - 1] === ".";
  return `${object}${isOptional ? "?." : ""}[${spellBracketed(source, open, close)}]`;
}

/** The chain that ends at `end`, less any `?.` there. */
function spell(source: string, end: int): string {
  end = trimEnd(source, end);
  if (charAt(source, end - 1) === "." && charAt(source, end - 2) === "?") end = trimEnd(source, end - 2);
  const last = charAt(source, end - 1);
  if (isNamePart(last)) return spellName(source, end);
  const open = last === ")" || last === "]" || isQuote(last) ? partnerOf(source, end - 1, -1) : -1;
  if (open < 0) return INTERMEDIATE;
  if (isQuote(last)) return `"${$substring(source, open + 1, end - 1)}"`;
  const before = trimEnd(source, open);
  if (endsOperand(source, before))
    return last === ")" ? spellCall(source, before) : spellIndex(source, before, open, end - 1);
  if (last === ")") return spellBracketed(source, open, end - 1);
  return open === end - 2 ? "[]" : INTERMEDIATE;
}

/** A call's position is the last name of its callee or, if it ends in no name, its opening parenthesis. */
export function calleeAt(source: string, offset: int): string | undefined {
  const char = charAt(source, offset);
  if (isNamePart(char)) return spell(source, skip(source, offset, 1, isNamePart));
  return char === "(" ? spell(source, offset) : undefined;
}

function chainAt(source: string, start: int, takesCalls: boolean): string | undefined {
  const end = endOfChain(source, start, takesCalls);
  return end > start ? spell(source, end) : undefined;
}

/** The position of a `new` expression is its keyword. */
export function constructorAt(source: string, offset: int): string | undefined {
  return wordAt(source, offset) === "new" ? chainAt(source, skip(source, offset + 3, 1, isSpace), false) : undefined;
}

/** The expression that starts at the position. */
export function operandAt(source: string, offset: int): string | undefined {
  const word = wordAt(source, offset);
  return word === "new" || word === "await" || word === "yield" ? INTERMEDIATE : chainAt(source, offset, true);
}
