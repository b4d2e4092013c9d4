// The hyperbolic functions and their inverses, each by the form of its definition that cancels least in the range.
#include "elementary.h"

// Beyond this, e^-x no longer counts.
static const double ONE_SIDED = 22;

// e^x / 2, which is finite a little further than e^x is.
static double half_exp(double x, bool is_in_range) {
  if (is_in_range) return 0.5 * rt_exp(x);
  double root = rt_exp(0.5 * x);
  return 0.5 * root * root;
}

double rt_sinh(double x) {
  double size = fabs(x);
  if (!(size >= 0x1p-28)) return purify(x);
  if (size >= ONE_SIDED) return copysign(half_exp(size, size <= 709.7822265625), x);
  double t = rt_expm1(size);
  return copysign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
}

double rt_cosh(double x) {
  double size = fabs(x);
  if (!(size < ONE_SIDED)) return purify(half_exp(size, upper_word(x) < 0x40862e42));
  if (upper_word(x) < 0x3fd62e43) {
    double t = rt_expm1(size);
    return 1 + t * t / (2 * (1 + t));
  }
  double power = rt_exp(size);
  return 0.5 * power + 0.5 / power;
}

double rt_tanh(double x) {
  double size = fabs(x);
  if (!(size >= 0x1p-28)) return purify(x);
  if (size >= ONE_SIDED) return copysign(1, x);
  double t = rt_expm1(size >= 1 ? 2 * size : -2 * size);
  return copysign(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
}

double rt_asinh(double x) {
  double size = fabs(x), square = x * x;
  if (!(size >= 0x1p-28)) return purify(x);
  if (upper_word(x) > 0x41b00000) return copysign(rt_log(size) + M_LN2, x);
  if (upper_word(x) > 0x40000000) return copysign(rt_log(2 * size + 1 / (sqrt(square + 1) + size)), x);
  return copysign(rt_log1p(size + square / (1 + sqrt(1 + square))), x);
}

double rt_acosh(double x) {
  if (!(x >= 1)) return NAN;
  if (x >= 0x1p28) return rt_log(x) + M_LN2;
  if (upper_word(x) > 0x40000000) return rt_log(2 * x - 1 / (x + sqrt(x * x - 1)));
  double t = x - 1;
  return rt_log1p(t + sqrt(2 * t + t * t));
}

double rt_atanh(double x) {
  double size = fabs(x), twice = 2 * size;
  if (!(size <= 1)) return NAN;
  if (size < 0x1p-28) return x;
  return copysign(0.5 * rt_log1p(size < 0.5 ? twice + twice * size / (1 - size) : twice / (1 - size)), x);
}
