// Repeating and trimming text, and changing the case of Latin-1 text.
#include "text/text.h"

Value rt_fill_text(Value filler, int64_t length) {
  if (length <= string_length(filler)) return rt_substring(filler, 0, length);
  flatten(filler);
  bool wide = string_is_wide(filler);
  String *result = string_allocate(length, wide);
  char *chars = (char *)(result + 1);
  string_copy_chars(chars, wide, filler);
  size_t total = (size_t)length << wide;
  for (size_t done = (size_t)string_length(filler) << wide; done < total; done *= 2)
    copy_bytes(chars + done, chars, done < total - done ? done : total - done);
  return (Value)result;
}

INLINE bool is_trimmed(unsigned unit) { return unit - '!' > '~' - '!' && rt_is_white_space(unit); }

Value rt_trim_text(Value text, bool at_start, bool at_end) {
  flatten(text);
  size_t from = 0, to = string_length(text);
  while (at_start && from < to && is_trimmed(string_unit(text, from))) from++;
  while (at_end && from < to && is_trimmed(string_unit(text, to - 1))) to--;
  return flat_substring(text, from, to);
}

// Whether the unit is a letter of the other case whose partner differs from it by 0x20.
INLINE bool flips(uint8_t unit, bool to_upper) {
  uint8_t capital = unit - (to_upper ? 0x20 : 0);
  return (uint8_t)(capital - 'A') < 26 || ((uint8_t)(capital - 0xc0) < 31 && capital != 0xd7);
}

// The capitals of µ, ß and ÿ are not Latin-1 characters.
INLINE bool has_distant_capital(uint8_t unit) { return unit == 0xb5 || unit == 0xdf || unit == 0xff; }

static Value change_case(Value text, bool to_upper) {
  size_t length = string_length(text);
  const uint8_t *chars = as_string(text)->chars;
  bool changes = false;
  for (size_t i = 0; i < length; i++) {
    if (to_upper && has_distant_capital(chars[i])) return UNDEFINED;
    changes |= flips(chars[i], to_upper);
  }
  if (!changes) return text;
  if (length == 1) return rt_string_from_unit(chars[0] ^ 0x20);
  String *result = string_allocate(length, false);
  chars = as_string(text)->chars;
  for (size_t i = 0; i < length; i++) ((uint8_t *)(result + 1))[i] = chars[i] ^ flips(chars[i], to_upper) << 5;
  return (Value)result;
}

#define EACH_BYTE(byte) (0x0101010101010101 * (uint64_t)(byte))

// The case bit of each of eight ASCII characters that is one of the 26 from `first` on.
INLINE uint64_t case_bits(uint64_t word, uint8_t first) {
  return ((word + EACH_BYTE(0x80 - first)) & ~(word + EACH_BYTE(0x80 - first - 26)) & EACH_BYTE(0x80)) >> 2;
}

Value rt_change_latin_case(Value text, bool to_upper) {
  if (string_is_wide(text)) return UNDEFINED;
  flatten(text);
  size_t length = string_length(text);
  const uint8_t *chars = as_string(text)->chars, first = to_upper ? 'a' : 'A';
  uint64_t all = 0, changes = 0;
  for (size_t at = 0; at < length; at += 8) {
    uint64_t word = load_chars(chars + at, length - at);
    all |= word;
    changes |= case_bits(word, first);
  }
  if (unlikely(all & EACH_BYTE(0x80))) return change_case(text, to_upper);
  if (!changes) return text;
  if (length == 1) return rt_string_from_unit(chars[0] ^ 0x20);
  // A string has room for whole words.
  uint64_t *result = (uint64_t *)(string_allocate(length, false) + 1);
  chars = as_string(text)->chars;
  for (size_t at = 0; at < length; at += 8) {
    uint64_t word = load_chars(chars + at, length - at);
    result[at / 8] = word ^ case_bits(word, first);
  }
  return (Value)((String *)result - 1);
}
