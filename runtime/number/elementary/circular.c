// Sine, cosine and tangent, as polynomials in what is left of the angle after its right angles.
#include "elementary.h"

static const double SINE_CUBE = -1.66666666666666324348e-01;
static const double SINE_TERMS[] = {8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
                                    -2.50507602534068634195e-08, 1.58969099521155010221e-10};
static const double COSINE_TERMS[] = {4.16666666666666019037e-02, -1.38888888888741095749e-03,
                                      2.48015872894767294178e-05, -2.75573143513906633035e-07,
                                      2.08757232129817482790e-09, -1.13596475577881948265e-11};
static const double TANGENT_CUBE = 3.33333333333334091986e-01;
static const double TANGENT_EVEN_TERMS[] = {1.33333333333201242699e-01, 2.18694882948595424599e-02,
                                            3.59207910759131235356e-03, 5.88041240820264096874e-04,
                                            7.81794442939557092300e-05, -1.85586374855275456654e-05};
static const double TANGENT_ODD_TERMS[] = {5.39682539762260521377e-02, 8.86323982359930005737e-03,
                                           1.45620945432529025516e-03, 2.46463134818469906812e-04,
                                           7.14072491382608190305e-05, 2.59073051863633712884e-05};
static const double QUARTER_PI_TAIL = 3.06161699786838301793e-17;

INLINE bool needs_reducing(double x) { return upper_word(x) > 0x3fe921fb; }

INLINE double sine_of_small(double x) {
  double square = x * x;
  return fabs(x) < 0x1p-27 ? x : x + square * x * (SINE_CUBE + square * POLYNOMIAL(square, SINE_TERMS));
}

INLINE double sine_of_rest(double x, double tail) {
  if (fabs(x) < 0x1p-27) return x;
  double square = x * x, cube = square * x;
  return x - ((square * (0.5 * tail - cube * POLYNOMIAL(square, SINE_TERMS)) - tail) - cube * SINE_CUBE);
}

INLINE double cosine_of_rest(double x, double tail) {
  int32_t word = upper_word(x);
  if (fabs(x) < 0x1p-27) return 1;
  double square = x * x, rest = square * (square * POLYNOMIAL(square, COSINE_TERMS)) - x * tail;
  // Both sides of the last subtraction give up an exact amount, about |x| / 4, so that it rounds less.
  double shared = word < 0x3fd33333 ? 0 : word > 0x3fe90000 ? 0.28125 : of_upper_word(word - (2 << FRACTION_WORD_BITS));
  return (1 - shared) - ((0.5 * square - shared) - rest);
}

// The sine of `size`, which is not negative, plus some right angles.
static double turned_sine(double size, int turns) {
  if (!isfinite(size)) return NAN;
  Angle angle = reduce_angle(size);
  int quarters = angle.quarters + turns;
  double value = quarters & 1 ? cosine_of_rest(angle.head, angle.tail) : sine_of_rest(angle.head, angle.tail);
  return quarters & 2 ? -value : value;
}

double rt_sin(double x) { return needs_reducing(x) ? turned_sine(fabs(x), x < 0 ? 2 : 0) : sine_of_small(x); }
double rt_cos(double x) { return needs_reducing(x) ? turned_sine(fabs(x), 1) : cosine_of_rest(x, 0); }

// -1 / (x + tail), with one step of Newton's method in exact halves.
static double negative_inverse(double x, double tail) {
  double sum = x + tail, upper = upper_half(sum), lower = tail - (upper - x);
  double rough = -1 / sum, head = upper_half(rough);
  return head + rough * ((1 + head * upper) + head * lower);
}

// tan(x + tail) - x.
static double tangent_excess(double x, double tail) {
  double square = x * x, fourth = square * square, cube = square * x;
  double series = POLYNOMIAL(fourth, TANGENT_EVEN_TERMS) + square * POLYNOMIAL(fourth, TANGENT_ODD_TERMS);
  return (tail + square * (cube * series + tail)) + TANGENT_CUBE * cube;
}

static double tangent_of(Angle angle) {
  double x = angle.head, tail = angle.tail;
  bool is_odd = angle.quarters & 1;
  if (upper_word(x) < 0x3fe59428) {
    if (fabs(x) < 0x1p-28) return is_odd ? negative_inverse(x, tail) : x;
    double excess = tangent_excess(x, tail);
    return is_odd ? negative_inverse(x, excess) : x + excess;
  }
  // Near π/4 the series is slow, so it is taken at the distance from there.
  double sign = copysign(1, x), unit = is_odd ? -1 : 1;
  double distance = (M_PI_4 - sign * x) + (QUARTER_PI_TAIL - sign * tail);
  double excess = tangent_excess(distance, 0), tangent = distance + excess;
  return sign * (unit - 2 * (distance - (tangent * tangent / (tangent + unit) - excess)));
}

double rt_tan(double x) {
  if (!isfinite(x)) return NAN;
  return needs_reducing(x) ? copysign(1, x) * tangent_of(reduce_angle(fabs(x))) : tangent_of((Angle){0, x, 0});
}
