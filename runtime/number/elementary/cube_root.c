// The cube root: a third of the exponent gives 5 bits, a polynomial 23, and one step of Halley's method the rest.
#include "elementary.h"

static const double TERMS[] = {1.87595182427177009643, -1.88497979543377169875, 1.621429720105354466140,
                               -0.758397934778766047437, 0.145996192886612446982};

// Two thirds of the exponent's bias, less a little that evens out the error, as an upper word.
enum { BIAS_WORD = 715094163, SUBNORMAL_BIAS_WORD = BIAS_WORD - (18 << FRACTION_WORD_BITS) };

double rt_cbrt(double x) {
  if (x == 0 || !isfinite(x)) return purify(x);
  int32_t word = fabs(x) < 0x1p-1022 ? upper_word(x * 0x1p54) / 3 + SUBNORMAL_BIAS_WORD : upper_word(x) / 3 + BIAS_WORD;
  double root = copysign(of_upper_word(word), x), r = root * root * (root / x);
  root *= horner(r, TERMS, 3) + r * r * r * horner(r, TERMS + 3, 2);
  // Rounded away from zero to 23 bits, its square is exact.
  root = double_of_bits((bits_of_double(root) + 0x80000000) & 0xffffffffc0000000);
  double quotient = x / (root * root);
  return root + root * ((quotient - root) / (2 * root + quotient));
}
