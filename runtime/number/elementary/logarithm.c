// Logarithms. With x = 2^k (1 + f) and s = f / (2 + f), ln(1 + f) is 2s plus a series in the square of s.
#include "elementary.h"

static const double TERMS[] = {6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01,
                               2.222219843214978396e-01, 1.818357216161805012e-01, 1.531383769920937332e-01,
                               1.479819860511658591e-01};
static const double TWO_THIRDS = 0.66666666666666666, ONE_THIRD = 0.33333333333333333;
static const double LOG2E_UPPER = 1.44269504072144627571e+00, LOG2E_LOWER = 1.67517131648865118353e-10;
static const double LOG10_2_UPPER = 3.01029995663611771306e-01, LOG10_2_LOWER = 3.69423907715893078616e-13;

// The number is `mantissa` × 2^k. `fraction` is the upper word of its fraction.
typedef struct Factors {
  int k;
  int32_t fraction;
  double mantissa;
} Factors;

INLINE bool is_ordinary(double x) { return likely(x > 0 && x < INFINITY); }
INLINE double logarithm_of_other(double x) { return x == 0 ? -INFINITY : x > 0 ? x : NAN; }

// The mantissa is from 1 to 2.
INLINE Factors factors_of(double x) {
  int shift = x < 0x1p-1022 ? 54 : 0;
  if (unlikely(shift)) x *= 0x1p54;
  int32_t fraction = upper_word(x) & FRACTION_WORD_MASK;
  return (Factors){exponent_of(x) - shift, fraction, with_upper_word(x, WORD_OF_ONE | fraction)};
}

INLINE Factors halved_if(bool condition, Factors factors) {
  return (Factors){factors.k + condition, factors.fraction, factors.mantissa * power_of_two(-condition)};
}

// The mantissa is within about √2 of 1.
INLINE Factors near_one(double x) {
  Factors factors = factors_of(x);
  return halved_if(factors.fraction >= 0x6a09c, factors);
}

// The odd and the even terms are summed apart.
INLINE double series_of(double s) {
  double z = s * s, w = z * z;
  return z * (TERMS[0] + w * (TERMS[2] + w * (TERMS[4] + w * TERMS[6]))) +
         w * (TERMS[1] + w * (TERMS[3] + w * TERMS[5]));
}

double rt_log(double x) {
  if (!is_ordinary(x)) return logarithm_of_other(x);
  Factors factors = near_one(x);
  double f = factors.mantissa - 1, upper = factors.k * LN2_UPPER, lower = factors.k * LN2_LOWER;
  if (((factors.fraction + 2) & FRACTION_WORD_MASK) < 3)
    return f == 0 ? upper + lower : upper - ((f * f * (0.5 - ONE_THIRD * f) - lower) - f);
  double s = f / (2 + f), series = series_of(s), half_square = 0.5 * f * f;
  bool is_far = factors.fraction >= 0x6147a && factors.fraction <= 0x6b851;
  double excess = is_far ? half_square - (s * (half_square + series) + lower) : s * (f - series) - lower;
  return upper - (excess - f);
}

// k ln 2 + ln(1 + f) + correction.
static double log1p_of_parts(int k, double f, double correction, bool is_near_zero) {
  double upper = k * LN2_UPPER, lower = k * LN2_LOWER + correction, half_square = 0.5 * f * f;
  if (is_near_zero) return f == 0 ? upper + lower : upper - ((half_square * (1 - TWO_THIRDS * f) - lower) - f);
  double s = f / (2 + f), z = s * s;
  return upper - ((half_square - (s * (half_square + z * POLYNOMIAL(z, TERMS)) + lower)) - f);
}

double rt_log1p(double x) {
  if (!is_ordinary(x + 1)) return logarithm_of_other(x + 1);
  if (fabs(x) < 0x1p-29) return fabs(x) < 0x1p-54 ? x : x - x * x * 0.5;
  if (upper_word(x) < (x > 0 ? 0x3fda827a : 0x3fd2bec5)) return log1p_of_parts(0, x, 0, false);
  double sum = x < 0x1p53 ? 1 + x : x;
  Factors factors = factors_of(sum);
  double lost = x >= 0x1p53 ? 0 : factors.k > 0 ? 1 - (sum - x) : x - (sum - 1);
  factors = halved_if(factors.fraction >= 0x6a09e, factors);
  bool is_near_zero = factors.fraction == 0 || factors.fraction > FRACTION_WORD_MASK - 3;
  return log1p_of_parts(factors.k, factors.mantissa - 1, factors.k == 0 ? 0 : lost / sum, is_near_zero);
}

// The logarithm of the mantissa is kept in two parts, so that scaling it loses nothing.
double rt_log2(double x) {
  if (!is_ordinary(x)) return logarithm_of_other(x);
  Factors factors = near_one(x);
  double k = factors.k, f = factors.mantissa - 1, s = f / (2 + f), half_square = 0.5 * f * f;
  double upper = upper_half(f - half_square), lower = (f - upper) - half_square + s * (half_square + series_of(s));
  double head = upper * LOG2E_UPPER, tail = (lower + upper) * LOG2E_LOWER + lower * LOG2E_UPPER;
  double sum = k + head;
  return (tail + ((k - sum) + head)) + sum;
}

double rt_log10(double x) {
  if (!is_ordinary(x)) return logarithm_of_other(x);
  Factors factors = factors_of(x);
  factors = halved_if(factors.k < 0, factors);
  return (factors.k * LOG10_2_LOWER + M_LOG10E * rt_log(factors.mantissa)) + factors.k * LOG10_2_UPPER;
}
