// Parses character classes, in the plain syntax and in that of the v flag (ECMA-262, 22.2.1).
import { isAmong } from "../../string/ascii.ts";
import { complement, type PointSet, SetOperation, union, withRange } from "../../unicode/point-set.ts";
import { type ClassValue, classOfSet, classOfStrings, combineClasses, withCases } from "./class-value.ts";
import { readCharacterEscape, readClassEscape } from "./escapes.ts";
import { Flag } from "./flags.ts";
import { atEnd, eat, fail, peekUnit, readCharacter, type Reader, sees } from "./reader.ts";

/** A single character, which can be the end of a range, or else a class. */
type Operand = int | ClassValue;

const HYPHEN = 0x2d;

function closes(reader: Reader): boolean {
  if (atEnd(reader)) fail(reader, "Unterminated character class");
  return eat(reader, "]");
}

function readPlainOperand(reader: Reader): Operand {
  if (!sees(reader, "\\")) return readCharacter(reader, reader.unicode);
  const value = readClassEscape(reader, true);
  if (value !== undefined) return value;
  reader.at++;
  return readCharacterEscape(reader, true);
}

function requireOrder(reader: Reader, first: int, last: int): void {
  if (first > last) fail(reader, "Range out of order in character class");
}

function readPlainContents(reader: Reader): ClassValue {
  // A long class is a few ascending runs, and a range joins its own run in place.
  let earlier: PointSet = [];
  let literals: int[] = [];
  let escapes: PointSet = [];
  while (!closes(reader)) {
    const first = readPlainOperand(reader);
    const isRange = reader.at + 1 < reader.source.length && !sees(reader, "-]") && eat(reader, "-");
    const last = isRange ? readPlainOperand(reader) : first;
    if (typeof first === "number" && typeof last === "number") {
      requireOrder(reader, first, last);
      if (literals.length > 0 && first < literals[literals.length - 1]) {
        earlier = union(earlier, literals);
        literals = [];
      }
      literals = withRange(literals, first, last);
      continue;
    }
    if (isRange && reader.unicode) fail(reader, "Invalid character class");
    const members = isRange ? [first, HYPHEN, last] : [first];
    for (let i: int = 0; i < members.length; i++) {
      const member = members[i];
      if (typeof member === "number") literals = withRange(literals, member, member);
      else escapes = union(escapes, member.set);
    }
  }
  return classOfSet(union(withCases(reader, union(earlier, literals)), escapes));
}

function readSetCharacter(reader: Reader): int {
  if (atEnd(reader)) fail(reader, "Unterminated character class");
  if (eat(reader, "\\")) return readCharacterEscape(reader, true);
  const unit = peekUnit(reader, 0);
  if (isAmong(unit, "()[]{}/-|")) fail(reader, "Invalid character in character class");
  if (unit === peekUnit(reader, 1) && isAmong(unit, "&!#$%*+,.:;<=>?@^`~"))
    fail(reader, "Invalid set operation in character class");
  return readCharacter(reader, true);
}

/** After `\q`. */
function readStrings(reader: Reader): ClassValue {
  if (!eat(reader, "{")) fail(reader, "Invalid escape");
  const members: int[][] = [[]];
  while (!eat(reader, "}")) {
    if (eat(reader, "|")) $append(members, []);
    else $append(members[members.length - 1], readSetCharacter(reader));
  }
  return classOfStrings(reader, members);
}

function readSetOperand(reader: Reader): Operand {
  if (eat(reader, "[")) return readClass(reader);
  if (eat(reader, "\\q")) return readStrings(reader);
  return readClassEscape(reader, true) ?? readSetCharacter(reader);
}

function classOfRange(reader: Reader, first: int, last: int): ClassValue {
  requireOrder(reader, first, last);
  return classOfSet(withCases(reader, [first, last + 1]));
}

function classOfOperand(reader: Reader, operand: Operand): ClassValue {
  return typeof operand === "number" ? classOfRange(reader, operand, operand) : operand;
}

function readOperations(reader: Reader, first: Operand, operator: string, operation: SetOperation): ClassValue {
  let value = classOfOperand(reader, first);
  while (!closes(reader)) {
    if (!eat(reader, operator)) fail(reader, "Invalid set operation in character class");
    if (operator === "&&" && sees(reader, "&")) fail(reader, "Invalid character in character class");
    value = combineClasses(value, classOfOperand(reader, readSetOperand(reader)), operation);
  }
  return value;
}

/** The operand, or the range that it starts. */
function readUnionMember(reader: Reader, first: Operand): ClassValue {
  if (sees(reader, "--")) fail(reader, "Invalid set operation in character class");
  if (!eat(reader, "-")) return classOfOperand(reader, first);
  if (atEnd(reader)) fail(reader, "Unterminated character class");
  if (typeof first !== "number") fail(reader, "Invalid character class");
  const last = readSetOperand(reader);
  return typeof last === "number" ? classOfRange(reader, first, last) : fail(reader, "Invalid character class");
}

function readSetExpression(reader: Reader): ClassValue {
  if (closes(reader)) return classOfSet([]);
  const first = readSetOperand(reader);
  if (sees(reader, "--")) return readOperations(reader, first, "--", SetOperation.Difference);
  if (sees(reader, "&&")) return readOperations(reader, first, "&&", SetOperation.Intersection);
  let value = readUnionMember(reader, first);
  while (!closes(reader)) {
    if (sees(reader, "--")) fail(reader, "Invalid set operation in character class");
    value = combineClasses(value, readUnionMember(reader, readSetOperand(reader)), SetOperation.Union);
  }
  return value;
}

/** After the `[`. */
export function readClass(reader: Reader): ClassValue {
  const negated = eat(reader, "^");
  const value = reader.flags & Flag.UnicodeSets ? readSetExpression(reader) : readPlainContents(reader);
  if (!negated) return value;
  if (value.mayContainStrings) fail(reader, "Negated character class may contain strings");
  return classOfSet(complement(value.set));
}
