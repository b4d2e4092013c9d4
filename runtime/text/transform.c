// Repeating text, and changing the case of Latin-1 text.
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

// Whether the unit is a letter of the other case whose partner differs from it by 0x20.
INLINE bool flips(uint8_t unit, bool to_upper) {
  uint8_t capital = unit - (to_upper ? 0x20 : 0);
  return (uint8_t)(capital - 'A') < 26 || ((uint8_t)(capital - 0xc0) < 31 && capital != 0xd7);
}

// The capitals of µ, ß and ÿ are not Latin-1 characters.
INLINE bool has_distant_capital(uint8_t unit) { return unit == 0xb5 || unit == 0xdf || unit == 0xff; }

INLINE Value change_case(Value text, bool to_upper) {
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

Value rt_change_latin_case(Value text, bool to_upper) {
  if (string_is_wide(text)) return UNDEFINED;
  flatten(text);
  return to_upper ? change_case(text, true) : change_case(text, false);
}
