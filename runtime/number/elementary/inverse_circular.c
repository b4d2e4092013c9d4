// Arcsine, arccosine and arctangent.
#include "elementary.h"

static const double HALF_PI_TAIL = 6.12323399573676603587e-17, PI_TAIL = 1.2246467991473531772e-16;

static const double ARCSINE_ABOVE[] = {1.66666666666666657415e-01, -3.25565818622400915405e-01,
                                       2.01212532134862925881e-01, -4.00555345006794114027e-02,
                                       7.91534994289814532176e-04, 3.47933107596021167570e-05};
static const double ARCSINE_BELOW[] = {1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
                                       -6.88283971605453293030e-01, 7.70381505559019352791e-02};
static const double ARCTANGENT_EVEN_TERMS[] = {3.33333333333329318027e-01, 1.42857142725034663711e-01,
                                               9.09088713343650656196e-02, 6.66107313738753120669e-02,
                                               4.97687799461593236017e-02, 1.62858201153657823623e-02};
static const double ARCTANGENT_ODD_TERMS[] = {-1.99999999998764832476e-01, -1.11111104054623557880e-01,
                                              -7.69187620504482999495e-02, -5.83357013379057348645e-02,
                                              -3.65315727442169155270e-02};

// asin(x) / x - 1, from the square of x, which is at most 1/4.
INLINE double arcsine_excess(double square) {
  return square * POLYNOMIAL(square, ARCSINE_ABOVE) / POLYNOMIAL(square, ARCSINE_BELOW);
}

// What the upper half of `root` lacks of the exact root of `square`.
INLINE double root_tail(double square, double root) {
  double upper = upper_half(root);
  return (square - upper * upper) / (root + upper);
}

// Above 1/2 it uses asin x = π/2 - 2 asin √((1 - x) / 2).
double rt_asin(double x) {
  double size = fabs(x);
  if (!(size < 1)) return size == 1 ? x * M_PI_2 : NAN;
  if (size < 0.5) return size < 0x1p-27 ? x : x + x * arcsine_excess(x * x);
  double square = (1 - size) * 0.5, root = sqrt(square), excess = arcsine_excess(square);
  if (upper_word(x) >= 0x3fef3333) return copysign(M_PI_2 - (2 * (root + root * excess) - HALF_PI_TAIL), x);
  double tail = 2 * root * excess - (HALF_PI_TAIL - 2 * root_tail(square, root));
  return copysign(M_PI_4 - (tail - (M_PI_4 - 2 * upper_half(root))), x);
}

double rt_acos(double x) {
  double size = fabs(x);
  if (!(size < 1)) return x == 1 ? 0 : x == -1 ? M_PI : NAN;
  if (size < 0.5) return M_PI_2 - (x - (HALF_PI_TAIL - x * arcsine_excess(x * x)));
  double square = (1 - size) * 0.5, root = sqrt(square), excess = arcsine_excess(square) * root;
  return x < 0 ? M_PI - 2 * (root + (excess - HALF_PI_TAIL))
               : 2 * (upper_half(root) + (excess + root_tail(square, root)));
}

// x - atan x, for x within 7/16 of zero.
INLINE double arctangent_shortfall(double x) {
  double square = x * x, fourth = square * square;
  return x * (square * POLYNOMIAL(fourth, ARCTANGENT_EVEN_TERMS) + fourth * POLYNOMIAL(fourth, ARCTANGENT_ODD_TERMS));
}

// A known angle, in two parts, plus the arctangent of `rest`.
static double angle_past(double head, double tail, double rest) {
  return head - ((arctangent_shortfall(rest) - tail) - rest);
}

// It starts from the nearest of the arctangents of 0, 1/2, 1, 3/2 and infinity.
static double arctangent_of_size(double x) {
  if (x < 0.4375) return x < 0x1p-27 ? x : x - arctangent_shortfall(x);
  if (x < 0.6875) return angle_past(4.63647609000806093515e-01, 2.26987774529616870924e-17, (2 * x - 1) / (2 + x));
  if (x < 1.1875) return angle_past(M_PI_4, HALF_PI_TAIL / 2, (x - 1) / (x + 1));
  if (x < 2.4375) return angle_past(9.82793723247329054082e-01, 1.39033110312309984516e-17, (x - 1.5) / (1 + 1.5 * x));
  return angle_past(M_PI_2, HALF_PI_TAIL, -1 / x);
}

double rt_atan(double x) { return isnan(x) ? NAN : copysign(arctangent_of_size(fabs(x)), x); }

double rt_atan2(double y, double x) {
  if (isnan(x) || isnan(y)) return NAN;
  if (x == 1) return rt_atan(y);
  bool is_left = signbit(x);
  if (isinf(x) && isinf(y)) return copysign(is_left ? 3 * M_PI_4 : M_PI_4, y);
  if (y == 0 || isinf(x)) return copysign(is_left ? M_PI : 0, y);
  int steepness = (upper_word(y) - upper_word(x)) >> FRACTION_WORD_BITS;
  if (x == 0 || isinf(y) || steepness > 60) return copysign(M_PI_2, y);
  double angle = is_left && steepness < -60 ? 0 : arctangent_of_size(fabs(y / x));
  return copysign(is_left ? M_PI - (angle - PI_TAIL) : angle, y);
}
