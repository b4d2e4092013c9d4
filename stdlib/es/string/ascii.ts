// ASCII letters, digits and hexadecimal numbers.

export function isDigit(unit: int): boolean {
  return unit >= 0x30 && unit <= 0x39;
}

export function isLetter(unit: int): boolean {
  return (unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x7a;
}

/** A letter, a digit or the underscore. */
export function isWordUnit(unit: int): boolean {
  return isLetter(unit) || isDigit(unit) || unit === 0x5f;
}

/** `characters` are ASCII. */
export function isAmong(unit: int, characters: string): boolean {
  return unit >= 0 && unit < 0x80 && $indexOfText(characters, $stringFromUnit(unit), 0) >= 0;
}

/** The value of exactly `width` hexadecimal digits at `at`, or -1. @fast */
export function readHex(text: string, at: int, width: int): int {
  if (at + width > text.length) return -1;
  let value: int = 0;
  for (let i: int = at; i < at + width; i++) {
    const unit = $stringUnit(text, i);
    const digit: int = isDigit(unit) ? unit - 0x30 : isLetter(unit) ? (unit | 0x20) - 0x61 + 10 : 16;
    if (digit >= 16) return -1;
    value = value * 16 + digit;
  }
  return value;
}

/** @fast */
export function hexText(value: int, width: int, inCapitals: boolean): string {
  const digits = inCapitals ? "0123456789ABCDEF" : "0123456789abcdef";
  let text = "";
  for (let shift: int = 4 * (width - 1); shift >= 0; shift -= 4) text += digits[(value >> shift) & 15];
  return text;
}
