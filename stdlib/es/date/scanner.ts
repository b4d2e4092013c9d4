// Cuts the text of a date into tokens.
import { isDigit } from "../string/ascii.ts";

export enum Token {
  End,
  Number,
  Word,
  Space,
  /** Any other character, or a comment in parentheses. */
  Mark,
}

/** Later digits of a number are ignored. */
export const MAX_NUMBER_DIGITS = 9;

const OPENING = 0x28;
const CLOSING = 0x29;

function isLetter(unit: int): boolean {
  return unit >= 0x41 && !$isWhiteSpace(unit);
}

/** The fields describe the token that is next. */
export class Scanner {
  token: Token = Token.End;
  length: int = 0;
  /** Of a number. */
  value: int = 0;
  /** A mark's first character, or a word's first three in lower case. */
  spelling = "";
  private readonly text: string;
  private position: int = 0;

  constructor(text: string) {
    this.text = text;
    this.advance();
  }

  advance(): void {
    const start = this.position;
    const unit = this.unit();
    this.spelling = "";
    if (unit === 0) this.token = Token.End;
    else if (isDigit(unit)) this.readNumber();
    else if (isLetter(unit)) this.readWord();
    else this.readOther(unit);
    this.length = this.position - start;
  }

  is(token: Token): boolean {
    return this.token === token;
  }

  isSign(): boolean {
    return this.spelling === "+" || this.spelling === "-";
  }

  /** Passes over the next token if it is spelt so. */
  skip(spelling: string): boolean {
    if (this.spelling !== spelling) return false;
    this.advance();
    return true;
  }

  takeNumber(): int {
    const { value } = this;
    this.advance();
    return value;
  }

  /** Takes a number of just this many digits, within the bounds. Otherwise gives -1. */
  takeField(length: int, least: int, most: int): int {
    const fits = this.is(Token.Number) && this.length === length && this.value >= least && this.value <= most;
    return fits ? this.takeNumber() : -1;
  }

  private unit(): int {
    return this.position < this.text.length ? $stringUnit(this.text, this.position) : 0;
  }

  private readNumber(): void {
    this.token = Token.Number;
    this.value = 0;
    for (; isDigit(this.unit()); this.position++) {
      if (this.value < 10 ** (MAX_NUMBER_DIGITS - 1)) this.value = this.value * 10 + this.unit() - 0x30;
    }
  }

  private readWord(): void {
    this.token = Token.Word;
    for (; isLetter(this.unit()); this.position++) {
      if (this.spelling.length < 3) this.spelling += $stringFromUnit(this.unit() | 0x20);
    }
  }

  private readOther(first: int): void {
    this.token = $isWhiteSpace(first) ? Token.Space : Token.Mark;
    this.spelling = $stringFromUnit(first);
    this.position++;
    for (let depth: int = first === OPENING ? 1 : 0; depth > 0 && this.unit() !== 0; this.position++) {
      if (this.unit() === OPENING) depth++;
      else if (this.unit() === CLOSING) depth--;
    }
  }
}
