// e^x and e^x - 1. Both take k ln 2 out of x, approximate what is left by a rational function, and scale by 2^k.
#include "elementary.h"

static const double LARGEST_ARGUMENT = 7.09782712893383973096e+02, LEAST_ARGUMENT = -7.45133219101941108420e+02;

static const double EXP_TERMS[] = {1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
                                   -1.65339022054652515390e-06, 4.13813679705723846039e-08};
static const double EXPM1_TERMS[] = {1,
                                     -3.33333333333331316428e-02,
                                     1.58730158725481460165e-03,
                                     -7.93650757867487942473e-05,
                                     4.00821782732936239552e-06,
                                     -2.01099218183624371326e-07};

// x = k ln 2 + upper - lower.
typedef struct Split {
  int k;
  double upper, lower;
} Split;

INLINE Split take_out_ln2(double x) {
  int32_t word = upper_word(x);
  if (word <= 0x3fd62e42) return (Split){0, x, 0};
  int k = word < 0x3ff0a2b2 ? (x < 0 ? -1 : 1) : (int)(M_LOG2E * x + copysign(0.5, x));
  return (Split){k, x - k * LN2_UPPER, k * LN2_LOWER};
}

// 2^k may itself be out of range.
INLINE double scaled(double y, int k) {
  if (k == 1024) return y * 2 * 0x1p1023;
  return k >= -1021 ? y * power_of_two(k) : y * power_of_two(k + 1000) * 0x1p-1000;
}

double rt_exp(double x) {
  if (unlikely(!(x >= LEAST_ARGUMENT && x <= LARGEST_ARGUMENT))) return isnan(x) ? NAN : x > 0 ? INFINITY : 0;
  if (fabs(x) < 0x1p-28) return 1 + x;
  if (x == 1) return M_E;
  Split split = take_out_ln2(x);
  double r = split.upper - split.lower, square = r * r;
  double c = r - square * POLYNOMIAL(square, EXP_TERMS);
  return scaled(1 - ((split.lower - r * c / (2 - c)) - split.upper), split.k);
}

// 2^k (1 + r - excess) - 1, subtracting the one where that loses least.
static double scaled_less_one(double r, double excess, int k) {
  if (k == -1) return 0.5 * (r - excess) - 0.5;
  if (k == 1) return r < -0.25 ? -2 * (excess - (r + 0.5)) : 1 + 2 * (r - excess);
  if (k < 0 || k > 56) return scaled(1 - (excess - r), k) - 1;
  double unit = power_of_two(-k);
  return (k < 20 ? (1 - unit) - (excess - r) : (r - (excess + unit)) + 1) * power_of_two(k);
}

double rt_expm1(double x) {
  if (unlikely(!(x <= LARGEST_ARGUMENT))) return isnan(x) ? NAN : INFINITY;
  if (x < 0 && upper_word(x) >= 0x4043687a) return -1;
  if (fabs(x) < 0x1p-54) return x;
  Split split = take_out_ln2(x);
  double r = split.upper - split.lower, lost = (split.upper - r) - split.lower;
  double half = 0.5 * r, half_square = r * half;
  double series = POLYNOMIAL(half_square, EXPM1_TERMS), t = 3 - series * half;
  double e = half_square * ((series - t) / (6 - r * t));
  if (split.k == 0) return r - (r * e - half_square);
  return scaled_less_one(r, (r * (e - lost) - lost) - half_square, split.k);
}
