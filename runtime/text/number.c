// Conversion between numbers and strings.
#include "generated/intrinsics/number.h"
#include "number/decimal.h"
#include "number/numeral.h"
#include "text/text.h"
#include <math.h>
#include <string.h>

// Small numbers recur, and a shared string keeps its hash.
#define CACHED_INTS 512
ROOT static Value int_strings[CACHED_INTS];

Value rt_int_to_string(int64_t value) {
  bool is_cached = (uint64_t)value < CACHED_INTS;
  if (is_cached && int_strings[value]) return int_strings[value];
  char text[MAX_NUMBER_TEXT];
  Value string = string_from_latin1(text, print_int(text, value) - text);
  if (is_cached) int_strings[value] = string;
  return string;
}

Value rt_int_to_radix_string(int64_t value, int64_t radix) {
  char text[64], *end = text + sizeof text, *start = end;
  uint64_t rest = value;
  do {
    *--start = digit_char(rest % radix);
    rest /= radix;
  } while (rest > 0);
  return string_from_latin1(start, end - start);
}

Value rt_number_to_string(double value) {
  if (double_is_int(value)) return rt_int_to_string((int64_t)value);
  char text[MAX_NUMBER_TEXT];
  return string_from_latin1(text, print_number(text, value) - text);
}

bool rt_is_white_space(int64_t unit) {
  if (unit < 0x1680) return (unit >= 9 && unit <= 13) || unit == ' ' || unit == 0xa0;
  return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x2028 || unit == 0x2029 || unit == 0x202f ||
         unit == 0x205f || unit == 0x3000 || unit == 0xfeff;
}

// Stops after the first unit that no numeral has, since parseFloat may be given a long text.
static COLD Numeral narrow_numeral(Value text, size_t from, size_t to) {
  size_t count = 0;
  while (from + count < to) {
    unsigned unit = string_unit(text, from + count++);
    if (digit_value(unit) >= 36 && unit != '.' && unit != '+' && unit != '-') break;
  }
  uint8_t *chars = (uint8_t *)(string_allocate(count, false) + 1);
  for (size_t i = 0; i < count; i++) chars[i] = string_unit(text, from + i) < 0x80 ? string_unit(text, from + i) : '?';
  return (Numeral){chars, count};
}

Numeral numeral_of(Value text) {
  flatten(text);
  size_t from = 0, to = as_string(text)->length;
  while (from < to && rt_is_white_space(string_unit(text, from))) from++;
  while (from < to && rt_is_white_space(string_unit(text, to - 1))) to--;
  if (string_is_wide(text)) return narrow_numeral(text, from, to);
  return (Numeral){(const uint8_t *)as_string(text)->chars + from, to - from};
}

// Rounds correctly where the radix is a power of two.
static COLD double parse_long_integer(const uint8_t *digits, size_t count, unsigned radix) {
  double result = 0;
  if (radix == 10) {
    parse_decimal(digits, count, &result);
  } else if (radix & (radix - 1)) {
    // Takes as many digits at a time as fit in 32 bits, and so rounds as V8 does.
    for (size_t i = 0; i < count;) {
      uint32_t part = 0, scale = 1;
      for (; i < count && scale * radix <= UINT32_MAX / 36; scale *= radix)
        part = part * radix + digit_value(digits[i++]);
      result = result * scale + part;
    }
  } else {
    uint64_t leading = 0;
    int exponent = 0;
    for (size_t i = 0; i < count && exponent < 2048; i++) {
      bool is_full = leading >> 58;
      leading = is_full ? leading | (digits[i] != '0') : leading * radix + digit_value(digits[i]);
      if (is_full) exponent += __builtin_ctz(radix);
    }
    result = ldexp((double)leading, exponent);
  }
  return result;
}

// Reads as many digits as there are. Returns their count.
static size_t parse_integer(Numeral numeral, unsigned radix, double *result) {
  size_t count = 0, zeros = 0;
  uint64_t value = 0;
  for (unsigned digit; count < numeral.count && (digit = digit_value(numeral.chars[count])) < radix; count++) {
    if (value <= (uint64_t)MAX_EXACT_INT) value = value * radix + digit;
    zeros += value == 0;
  }
  bool is_exact = value <= (uint64_t)MAX_EXACT_INT;
  *result = is_exact ? (double)(int64_t)value : parse_long_integer(numeral.chars + zeros, count - zeros, radix);
  return count;
}

// Reads a StrDecimalLiteral. Returns its length.
static size_t parse_float(Numeral numeral, double *result) {
  size_t length = parse_decimal(numeral.chars, numeral.count, result), whole = numeral.count;
  if (length > 0) return length;
  bool is_negative = take_sign(&numeral);
  if (numeral.count < 8 || memcmp(numeral.chars, "Infinity", 8) != 0) return 0;
  *result = is_negative ? -INFINITY : INFINITY;
  return whole - numeral.count + 8;
}

// The value of a short text that is all decimal digits, or -1.
INLINE int64_t plain_digits(Value text) {
  enum { MAX_EXACT_DIGITS = 15 };
  const uint8_t *chars = as_string(text)->chars;
  if (!chars || string_is_wide(text) || string_length(text) - 1 >= MAX_EXACT_DIGITS) return -1;
  int64_t value = 0;
  for (uint32_t i = 0; i < string_length(text); i++) {
    if ((unsigned)(chars[i] - '0') > 9) return -1;
    value = value * 10 + (chars[i] - '0');
  }
  return value;
}

double rt_string_to_number(Value text) {
  int64_t plain = plain_digits(text);
  if (plain >= 0) return plain;
  Numeral numeral = numeral_of(text);
  if (numeral.count == 0) return 0;
  unsigned radix = take_radix_prefix(&numeral);
  double result;
  size_t length = radix == 10 ? parse_float(numeral, &result) : parse_integer(numeral, radix, &result);
  return length > 0 && length == numeral.count ? result : NAN;
}

double rt_parse_float(Value text) {
  double result;
  return parse_float(numeral_of(text), &result) > 0 ? result : NAN;
}

double rt_parse_int(Value text, int64_t radix) {
  int64_t plain = radix == 0 || radix == 10 ? plain_digits(text) : -1;
  if (plain >= 0) return plain;
  Numeral numeral = numeral_of(text);
  bool is_negative = take_sign(&numeral);
  if ((radix == 0 || radix == 16) && radix_of_prefix(numeral) == 16) radix = take_radix_prefix(&numeral);
  double result;
  if (parse_integer(numeral, radix == 0 ? 10 : radix, &result) == 0) return NAN;
  return is_negative ? -result : result;
}
