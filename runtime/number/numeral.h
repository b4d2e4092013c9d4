// The text of a number, as the conversions from strings to Number and to BigInt read it.
#pragma once
#include "value.h"

// The characters are on the heap, so the pointer must not be dropped before an allocation that it should outlive.
typedef struct Numeral {
  const uint8_t *chars;
  size_t count;
} Numeral;

// A string's characters as bytes, without the white space around them. May allocate.
Numeral numeral_of(Value text);

// 36 for what is no digit in any radix.
INLINE unsigned digit_value(unsigned unit) {
  return unit - '0' < 10 ? unit - '0' : (unit | 0x20) - 'a' < 26 ? (unit | 0x20) - 'a' + 10 : 36;
}

INLINE char digit_char(unsigned digit) { return digit < 10 ? '0' + digit : 'a' + digit - 10; }

// Removes a leading sign. True for a minus.
INLINE bool take_sign(Numeral *numeral) {
  if (numeral->count == 0 || (*numeral->chars != '-' && *numeral->chars != '+')) return false;
  numeral->count--;
  return *numeral->chars++ == '-';
}

// The radix that a leading 0b, 0o or 0x names, or 10.
INLINE unsigned radix_of_prefix(Numeral numeral) {
  unsigned letter = numeral.count >= 2 && numeral.chars[0] == '0' ? numeral.chars[1] | 0x20 : 0;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

INLINE unsigned take_radix_prefix(Numeral *numeral) {
  unsigned radix = radix_of_prefix(*numeral);
  if (radix != 10) *numeral = (Numeral){numeral->chars + 2, numeral->count - 2};
  return radix;
}
