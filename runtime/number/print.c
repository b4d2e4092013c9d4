// Numbers as decimal text: String(x), toFixed, toExponential and toPrecision (ECMA-262, 6.1.6.1.20 and 21.1.3).
#include "generated/intrinsics/number.h"
#include "number/decimal.h"
#include "text/text.h"
#include <string.h>

#define PAIRS_OF(tens) tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"
static const char digit_pairs[] = PAIRS_OF("0") PAIRS_OF("1") PAIRS_OF("2") PAIRS_OF("3") PAIRS_OF("4") PAIRS_OF("5")
    PAIRS_OF("6") PAIRS_OF("7") PAIRS_OF("8") PAIRS_OF("9");

static const uint64_t powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                         1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

void print_digits(char *out, uint64_t value, int count) {
  for (; count >= 2; count -= 2, value /= 100) memcpy(out + count - 2, digit_pairs + value % 100 * 2, 2);
  if (count) *out = '0' + value;
}

static int print_unsigned(char *out, uint64_t value) {
  int estimate = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;
  int count = estimate + ((value | 1) >= powers_of_ten[estimate]);
  print_digits(out, value, count);
  return count;
}

char *print_int(char *out, int64_t value) {
  if (value < 0) *out++ = '-';
  return out + print_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

// A magnitude, 0.digits × 10^point. Digits past `count` are zeros. No double has more than 767.
typedef struct Digits {
  int count, point;
  char text[792];
} Digits;

static void set_shortest(Digits *digits, double value) {
  ShortDecimal decimal = value == 0 ? (ShortDecimal){0, 0} : shortest_decimal(__builtin_fabs(value));
  digits->count = print_unsigned(digits->text, decimal.significand);
  digits->point = digits->count + decimal.exponent;
}

#define GROUP_DIGITS 9
#define GROUP_BASE 1000000000

// Every digit. Dividing by two is multiplying by five and moving the point.
static void set_exact(Digits *digits, double value) {
  if (value == 0) return set_shortest(digits, 0);
  BinaryParts parts = binary_parts(value);
  int zeros = __builtin_ctzll(parts.significand), exponent = parts.exponent + zeros, count = 0;
  uint32_t groups[sizeof digits->text / GROUP_DIGITS];
  for (uint64_t rest = parts.significand >> zeros; rest > 0; rest /= GROUP_BASE) groups[count++] = rest % GROUP_BASE;
  for (int left = __builtin_abs(exponent); left > 0; left -= 14) {
    int step = left < 14 ? left : 14;
    uint64_t factor = exponent > 0 ? (uint64_t)1 << step : powers_of_ten[step] >> step, carry = 0;
    for (int i = 0; i < count; i++, carry /= GROUP_BASE) groups[i] = (carry += groups[i] * factor) % GROUP_BASE;
    for (; carry > 0; carry /= GROUP_BASE) groups[count++] = carry % GROUP_BASE;
  }
  digits->count = print_unsigned(digits->text, groups[--count]);
  for (; count > 0; digits->count += GROUP_DIGITS)
    print_digits(digits->text + digits->count, groups[--count], GROUP_DIGITS);
  digits->point = digits->count + (exponent < 0 ? exponent : 0);
}

// Keeps `count` digits, which may be none or fewer. A tie goes to the larger magnitude.
static void round_digits(Digits *digits, int count) {
  if (count >= digits->count) return;
  bool rounds_up = count >= 0 && digits->text[count] >= '5';
  digits->count = count < 0 ? 0 : count;
  if (!rounds_up) return;
  while (digits->count > 0 && digits->text[digits->count - 1] == '9') digits->count--;
  if (digits->count > 0) {
    digits->text[digits->count - 1]++;
  } else {
    digits->text[digits->count++] = '1';
    digits->point++;
  }
}

INLINE char *write_range(char *out, const Digits *digits, int from, int to) {
  for (; from < to; from++) *out++ = (unsigned)from < (unsigned)digits->count ? digits->text[from] : '0';
  return out;
}

static char *write_fixed(char *out, const Digits *digits, int fraction_digits) {
  if (digits->point <= 0) *out++ = '0';
  out = write_range(out, digits, 0, digits->point);
  if (fraction_digits > 0) *out++ = '.';
  return write_range(out, digits, digits->point, digits->point + fraction_digits);
}

static char *write_exponential(char *out, const Digits *digits, int fraction_digits) {
  *out++ = digits->text[0];
  if (fraction_digits > 0) *out++ = '.';
  out = write_range(out, digits, 1, 1 + fraction_digits);
  *out++ = 'e';
  if (digits->point > 0) *out++ = '+';
  return print_int(out, digits->point - 1);
}

// Shows `precision` digits, with an exponent if the number is tiny or has more than `max_point` whole digits.
static char *write_general(char *out, const Digits *digits, int precision, int max_point) {
  if (digits->point > max_point || digits->point <= -6) return write_exponential(out, digits, precision - 1);
  return write_fixed(out, digits, precision - digits->point);
}

static char *write_sign(char *out, double value) {
  *out = '-';
  return out + (value < 0);
}

char *print_number(char *out, double value) {
  if (double_is_int(value)) return print_int(out, (int64_t)value);
  if (value != value) return mempcpy(out, "NaN", 3);
  out = write_sign(out, value);
  if (__builtin_isinf(value)) return mempcpy(out, "Infinity", 8);
  Digits digits;
  set_shortest(&digits, value);
  return write_general(out, &digits, digits.count, 21);
}

// A sign, 21 whole digits, a point and 100 more digits.
#define MAX_ROUNDED_TEXT 128

// Rounds to `fraction_digits` in 128 bits. False if that is not enough.
static bool set_rounded(Digits *digits, double value, int fraction_digits) {
  BinaryParts parts = binary_parts(value);
  if (value == 0 || fraction_digits > 19 || parts.exponent >= 0 || parts.exponent < -120) return false;
  uint128_t doubled = (uint128_t)parts.significand * powers_of_ten[fraction_digits] >> (-parts.exponent - 1);
  if (doubled >> 63) return false;
  digits->count = print_unsigned(digits->text, ((uint64_t)doubled + 1) / 2);
  digits->point = digits->count - fraction_digits;
  return true;
}

Value rt_number_to_fixed(double value, int64_t fraction_digits) {
  Digits digits;
  if (!set_rounded(&digits, value, fraction_digits)) {
    set_exact(&digits, value);
    round_digits(&digits, digits.point + fraction_digits);
  }
  char text[MAX_ROUNDED_TEXT], *end = write_fixed(write_sign(text, value), &digits, fraction_digits);
  return string_from_latin1(text, end - text);
}

Value rt_number_to_exponential(double value, int64_t fraction_digits) {
  Digits digits;
  if (fraction_digits < 0) {
    set_shortest(&digits, value);
    fraction_digits = digits.count - 1;
  } else {
    set_exact(&digits, value);
    round_digits(&digits, fraction_digits + 1);
  }
  char text[MAX_ROUNDED_TEXT], *end = write_exponential(write_sign(text, value), &digits, fraction_digits);
  return string_from_latin1(text, end - text);
}

Value rt_number_to_precision(double value, int64_t precision) {
  Digits digits;
  set_exact(&digits, value);
  round_digits(&digits, precision);
  char text[MAX_ROUNDED_TEXT], *end = write_general(write_sign(text, value), &digits, precision, precision);
  return string_from_latin1(text, end - text);
}
