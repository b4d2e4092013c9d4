// The flags of a regular expression.

/** Bit i stands for letter i of FLAG_LETTERS. */
export enum Flag {
  HasIndices = 1,
  Global = 2,
  IgnoreCase = 4,
  Multiline = 8,
  DotAll = 16,
  Unicode = 32,
  UnicodeSets = 64,
  Sticky = 128,
  EitherUnicode = 96,
  /** Those that a group can turn on and off. */
  Modifiers = 28,
}

const FLAG_LETTERS = "dgimsuvy";

/** 0 if the code unit names no flag. */
export function flagOfLetter(unit: int): int {
  for (let i: int = 0; i < FLAG_LETTERS.length; i++) {
    if ($stringUnit(FLAG_LETTERS, i) === unit) return 1 << i;
  }
  return 0;
}

/** -1 if they are not valid. */
export function parseFlags(text: string): int {
  let flags: int = 0;
  for (let i: int = 0; i < text.length; i++) {
    const flag = flagOfLetter($stringUnit(text, i));
    if (flag === 0 || flags & flag) return -1;
    flags |= flag;
  }
  return (flags & Flag.EitherUnicode) === Flag.EitherUnicode ? -1 : flags;
}

export function flagsText(flags: int): string {
  let text = "";
  for (let i: int = 0; i < FLAG_LETTERS.length; i++) {
    if (flags & (1 << i)) text += FLAG_LETTERS[i];
  }
  return text;
}
