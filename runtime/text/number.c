// Conversion between numbers and decimal text.
#include "text/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Value rt_int_to_string(int64_t value) {
  char digits[24], *end = digits + sizeof digits, *at = end;
  for (uint64_t rest = value < 0 ? -value : value; at == end || rest > 0; rest /= 10) *--at = '0' + rest % 10;
  if (value < 0) *--at = '-';
  return string_from_latin1(at, end - at);
}

// The fewest digits that read back as `value`. Returns where the decimal point goes.
static int shortest_digits(double value, char *digits) {
  char text[32];
  for (int precision = 0; precision < 17; precision++) {
    snprintf(text, sizeof text, "%.*e", precision, value);
    if (strtod(text, NULL) == value) break;
  }
  char *at = text;
  for (; *at != 'e'; at++) {
    if (*at != '.') *digits++ = *at;
  }
  *digits = 0;
  return atoi(at + 1) + 1;
}

Value rt_number_to_string(double value) {
  if (value == 0 || double_is_int(value)) return rt_int_to_string((int64_t)value);
  if (value != value) return ATOM(NaN);
  if (__builtin_isinf(value)) return rt_string_from_c(value < 0 ? "-Infinity" : "Infinity");
  char digits[20], text[64];
  const char *sign = value < 0 ? "-" : "", *zeros = "000000000000000000000";
  int point = shortest_digits(__builtin_fabs(value), digits), count = strlen(digits);
  if (point > 21 || point <= -6)
    snprintf(text, sizeof text, "%s%c%s%se%+d", sign, digits[0], count > 1 ? "." : "", digits + 1, point - 1);
  else if (point <= 0) snprintf(text, sizeof text, "%s0.%.*s%s", sign, -point, zeros, digits);
  else if (point >= count) snprintf(text, sizeof text, "%s%s%.*s", sign, digits, point - count, zeros);
  else snprintf(text, sizeof text, "%s%.*s.%s", sign, point, digits, digits + point);
  return rt_string_from_c(text);
}

bool rt_is_white_space(int64_t unit) {
  if (unit < 0x1680) return (unit >= 9 && unit <= 13) || unit == ' ' || unit == 0xa0;
  return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x2028 || unit == 0x2029 || unit == 0x202f ||
         unit == 0x205f || unit == 0x3000 || unit == 0xfeff;
}

static double parse_power_of_two_radix(const char *digits, size_t count, unsigned bits) {
  uint64_t mantissa = 0;
  int exponent = 0;
  for (size_t i = 0; i < count; i++) {
    unsigned lower = digits[i] | 0x20, digit = digits[i] >= '0' && digits[i] <= '9' ? lower - '0'
                                               : lower >= 'a'                       ? lower - 'a' + 10
                                                                                    : 99;
    if (digit >> bits) return __builtin_nan("");
    if (mantissa >> 58 == 0) {
      mantissa = mantissa << bits | digit;
    } else {
      mantissa |= digit != 0; // a sticky bit, for rounding
      exponent += exponent < 2048 ? bits : 0;
    }
  }
  return __builtin_ldexp((double)mantissa, exponent);
}

double rt_string_to_number(Value text) {
  int64_t from = 0, to = as_string(text)->length;
  while (from < to && rt_is_white_space(rt_string_unit(text, from))) from++;
  while (from < to && rt_is_white_space(rt_string_unit(text, to - 1))) to--;
  if (from == to) return 0;
  size_t count;
  char *chars = (char *)as_storage(string_to_utf8(rt_substring(text, from, to), &count))->items, *end;
  const char *radix = count > 2 && chars[0] == '0' ? memchr("bBoOxX", chars[1], 6) : NULL;
  if (radix)
    return parse_power_of_two_radix(chars + 2, count - 2, (*radix | 0x20) == 'b' ? 1 : (*radix | 0x20) == 'o' ? 3 : 4);
  const char *body = chars + (chars[0] == '+' || chars[0] == '-');
  if (strspn(chars, "0123456789+-.eE") != count && strcmp(body, "Infinity") != 0) return __builtin_nan("");
  double value = strtod(chars, &end);
  return end == chars + count ? value : __builtin_nan("");
}
