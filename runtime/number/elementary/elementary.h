// Math's elementary functions, with V8's results to the last bit.
//
// V8 uses the methods and the coefficients of Sun's fdlibm, which are not correctly rounded. So each sum here must be
// grouped as it is, and each range must end where it does. A range is told by the upper word of the argument.
#pragma once
#include "generated/intrinsics/math.h"
#include "ingot.h"
#include <math.h>

enum { FRACTION_WORD_BITS = 20, FRACTION_WORD_MASK = 0xfffff, EXPONENT_BIAS = 1023, WORD_OF_ONE = 0x3ff00000 };

// The upper part has so few digits that its product with an exponent is exact.
static const double LN2_UPPER = 0x1.62e42feep-1, LN2_LOWER = 0x1.a39ef35793c76p-33;

// Without the sign.
INLINE int32_t upper_word(double x) { return (int32_t)(bits_of_double(x) >> 32) & INT32_MAX; }
INLINE double of_upper_word(int32_t word) { return double_of_bits((uint64_t)word << 32); }
INLINE double with_upper_word(double x, int32_t word) {
  return double_of_bits((uint64_t)word << 32 | (uint32_t)bits_of_double(x));
}

// The product of two such halves is exact.
INLINE double upper_half(double x) { return double_of_bits(bits_of_double(x) >> 32 << 32); }
INLINE int exponent_of(double x) { return (upper_word(x) >> FRACTION_WORD_BITS) - EXPONENT_BIAS; }
INLINE double power_of_two(int exponent) { return of_upper_word((exponent + EXPONENT_BIAS) << FRACTION_WORD_BITS); }

INLINE double horner(double x, const double *coefficients, int count) {
  double sum = coefficients[count - 1];
#pragma GCC unroll 8
  for (int i = count - 2; i >= 0; i--) sum = coefficients[i] + x * sum;
  return sum;
}

// The coefficients start with the constant one.
#define POLYNOMIAL(x, coefficients) horner(x, coefficients, sizeof(coefficients) / sizeof(double))

// An angle of `quarters` right angles, and `head + tail` more, which is within π/4 of zero.
typedef struct Angle {
  int quarters;
  double head, tail;
} Angle;

// `x` is finite, and above π/4.
Angle reduce_angle(double x);
