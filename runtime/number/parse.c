// Decimal text to the nearest double.
#include "number/decimal.h"
#include <stdlib.h>

// As many as always fit in 64 bits.
#define MAX_QUICK_DIGITS 19
// No tie between two doubles has more significant digits than this.
#define MAX_DECISIVE_DIGITS 770
// Past the length of any string, so no run of zeros can bring it back into range.
#define HUGE_EXPONENT 10000000000

const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                               1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

INLINE bool is_digit(const uint8_t *at, const uint8_t *end) { return at < end && (unsigned)(*at - '0') < 10; }

// significand × 10^exponent. False where that takes more than 128 bits to decide, or may leave the normal range.
static bool convert_quickly(uint64_t significand, int64_t exponent, double *result) {
  if (significand <= (uint64_t)MAX_EXACT_INT && exponent >= -22 && exponent <= 22) {
    // Both operands are exact, so the one rounding is the right one.
    double whole = (int64_t)significand;
    *result = exponent < 0 ? whole / exact_powers[-exponent] : whole * exact_powers[exponent];
    return true;
  }
  if (significand == 0 || exponent < -280 || exponent > 280) return false;
  int shift = __builtin_clzll(significand);
  uint128_t product = multiply_high(power_of_ten_bits(exponent), significand << shift);
  // The product is off by less than one. Unless that could carry, the top word is right and something follows it.
  if ((uint64_t)product + 1 <= 2) return false;
  double scale = double_of_bits((uint64_t)(1023 + floor_log2_of_power_of_ten(exponent) + 1 - shift) << 52);
  *result = (double)((uint64_t)(product >> 64) | 1) * scale;
  return true;
}

// The digits, without their point, times 10^exponent. Hands libc a bounded text that rounds the same way.
static COLD double convert_slowly(const uint8_t *at, const uint8_t *end, int64_t exponent) {
  char text[MAX_DECISIVE_DIGITS + MAX_NUMBER_TEXT], *out = text, *last = text + MAX_DECISIVE_DIGITS;
  for (; at < end; at++) {
    if (*at == '.' || (*at == '0' && out == text)) continue;
    if (out <= last) {
      *out++ = *at;
    } else {
      exponent++;
      if (*at != '0') *last = '1';
    }
  }
  if (out == text) return 0;
  *out++ = 'e';
  *print_int(out, exponent) = 0;
  return strtod(text, NULL);
}

// Adds the exponent part to `exponent`, if there is one. Returns the end.
static const uint8_t *parse_exponent(const uint8_t *start, const uint8_t *end, int64_t *exponent) {
  if (end - start < 2 || (*start | 0x20) != 'e') return start;
  const uint8_t *at = start + 1 + (start[1] == '+' || start[1] == '-');
  if (!is_digit(at, end)) return start;
  int64_t written = 0;
  for (; is_digit(at, end); at++) {
    if (written < HUGE_EXPONENT) written = written * 10 + (*at - '0');
  }
  *exponent += start[1] == '-' ? -written : written;
  return at;
}

size_t parse_decimal(const uint8_t *chars, size_t count, double *result) {
  if (count == 0) return 0;
  const uint8_t *end = chars + count, *first = chars + (*chars == '+' || *chars == '-'), *at = first;
  uint64_t significand = 0;
  for (; is_digit(at, end); at++) significand = significand * 10 + (*at - '0');
  int64_t digit_count = at - first, exponent = 0;
  if (at < end && *at == '.') {
    for (at++; is_digit(at, end); at++, exponent--) significand = significand * 10 + (*at - '0');
    digit_count -= exponent;
  }
  if (digit_count == 0) return 0;
  const uint8_t *digits_end = at;
  at = parse_exponent(at, end, &exponent);
  for (; digit_count > MAX_QUICK_DIGITS && (*first == '0' || *first == '.'); first++) digit_count -= *first == '0';
  if (digit_count > MAX_QUICK_DIGITS || !convert_quickly(significand, exponent, result))
    *result = convert_slowly(first, digits_end, exponent);
  if (*chars == '-') *result = -*result;
  return at - chars;
}
