// Takes the right angles out of an angle, keeping about twice a double's precision in what is left.
#include "elementary.h"

// π/2 in three steps of 33 bits, so that a multiple of each is exact, and what is left after each step.
static const double STEPS[] = {1.57079632673412561417e+00, 6.07710050630396597660e-11, 2.02226624871116645580e-21};
static const double RESTS[] = {6.07710050650619224932e-11, 2.02226624879595063154e-21, 8.47842766036889956997e-32};

enum { DIGIT_BITS = 24, DIGIT_MASK = (1 << DIGIT_BITS) - 1, USUAL_DIGITS = 4, MOST_DIGITS = 12 };

// The fraction of 2/π, and π/2, in digits of 24 bits.
static const int32_t TWO_OVER_PI[] = {0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041,
                                      0xfe5163, 0xabdebb, 0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c,
                                      0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41,
                                      0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f,
                                      0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
                                      0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08,
                                      0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e, 0xe61b08};
static const double HALF_PI[] = {0xc90fdap-23, 0xa22168p-47, 0xc234c4p-71, 0xc6628bp-95, 0x80dc1cp-119};

// Cody and Waite's method: a further step is taken when the last has cancelled too many bits.
static Angle reduce_moderate(double x) {
  int32_t word = upper_word(x);
  int n = (int)(x * M_2_PI + 0.5);
  double upper = x - n * STEPS[0], lower = n * RESTS[0];
  bool is_first = word < 0x4002d97c, may_cancel = n >= 32 || word == upper_word(n * M_PI_2);
  for (int step = 1; may_cancel && step < (is_first ? 2 : 3); step++) {
    if (!is_first && exponent_of(x) - exponent_of(upper - lower) <= (step == 1 ? 16 : 49)) break;
    double before = upper, taken = n * STEPS[step];
    upper = before - taken;
    lower = n * RESTS[step] - ((before - upper) - taken);
  }
  double head = upper - lower;
  return (Angle){n, head, (upper - head) - lower};
}

// The number is the sum of digits[i] × 2^(scale - 24 i), for i up to `last`.
typedef struct Product {
  int64_t digits[MOST_DIGITS + 1];
  int last, scale;
} Product;

// x × 2/π, less the digits that are so high as to make only whole turns.
static Product count_quarters(double x, int last) {
  int exponent = exponent_of(x) - (DIGIT_BITS - 1), skipped = exponent < 3 ? 0 : (exponent - 3) / DIGIT_BITS;
  uint64_t mantissa = (bits_of_double(x) << 11 | 1ull << 63);
  int64_t factors[] = {mantissa >> 40, mantissa >> 16 & DIGIT_MASK, mantissa << 8 & DIGIT_MASK};
  Product product = {.last = last, .scale = exponent - DIGIT_BITS * (skipped + 1)};
  int64_t carry = 0;
  for (int i = last; i >= 0; i--) {
    for (int j = 0; j < 3 && j <= skipped + i; j++) carry += factors[j] * TWO_OVER_PI[skipped + i - j];
    product.digits[i] = i > 0 ? carry & DIGIT_MASK : carry;
    carry >>= DIGIT_BITS;
  }
  return product;
}

// Takes out the nearest whole number and gives its low bits. What is left is the size of the difference.
static int take_nearest(Product *product, bool *is_above) {
  int64_t *digits = product->digits;
  int first = product->scale >= 0 ? 1 : 0, fraction_bits = DIGIT_BITS * first - product->scale;
  int64_t top = first ? (digits[0] & 7) << DIGIT_BITS | digits[1] : digits[0];
  int64_t whole = top >> fraction_bits;
  *is_above = top >> (fraction_bits - 1) & 1;
  digits[0] = 0;
  digits[first] = top - ((whole + *is_above) << fraction_bits);
  if (!*is_above) return whole & 3;
  int64_t borrow = 0;
  for (int i = product->last; i >= first; i--) {
    int64_t negated = borrow - digits[i];
    digits[i] = i > first ? negated & DIGIT_MASK : negated;
    borrow = negated >> DIGIT_BITS;
  }
  return (whole + 1) & 3;
}

// Payne and Hanek's method: only the digits of 2/π near the size of x matter.
static COLD Angle reduce_huge(double x) {
  bool is_above;
  Product product = count_quarters(x, USUAL_DIGITS);
  int quarters = take_nearest(&product, &is_above), first = 0;
  while (product.digits[first] == 0) first++;
  // Each digit that cancelled is made up for.
  if (first > 0) {
    product = count_quarters(x, USUAL_DIGITS + first);
    quarters = take_nearest(&product, &is_above);
  }
  // A fraction that starts above the first digit's 24 bits has one more digit.
  double parts[MOST_DIGITS + 2];
  int count = 0;
  if (product.digits[0] > DIGIT_MASK) parts[count++] = ldexp(product.digits[0] & ~(int64_t)DIGIT_MASK, product.scale);
  for (int i = first; i <= product.last; i++)
    parts[count++] = ldexp(product.digits[i] & DIGIT_MASK, product.scale - DIGIT_BITS * i);

  double terms[MOST_DIGITS + 2] = {0}, head = 0;
  for (int i = 0; i < count; i++)
    for (int k = 0; k <= i && k <= USUAL_DIGITS; k++) terms[i] += HALF_PI[k] * parts[i - k];
  for (int i = count - 1; i >= 0; i--) head += terms[i];
  double tail = terms[0] - head;
  for (int i = 1; i < count; i++) tail += terms[i];
  return is_above ? (Angle){quarters, -head, -tail} : (Angle){quarters, head, tail};
}

Angle reduce_angle(double x) { return upper_word(x) <= 0x413921fb ? reduce_moderate(x) : reduce_huge(x); }
