// What Math needs of libm and of the system. The functions that are not exact are in elementary/.
#include "generated/intrinsics/math.h"
#include "ingot.h"
#include "system/system.h"
#include <math.h>

#define FROM_LIBM(name)                                                                                                \
  double rt_##name(double x) { return purify(name(x)); }

FROM_LIBM(ceil)
FROM_LIBM(floor)
FROM_LIBM(sqrt)
FROM_LIBM(trunc)

double rt_abs(double x) { return fabs(x); }
double rt_fround(double x) { return purify((float)x); }
int64_t rt_leading_zeros(int64_t bits) { return bits ? __builtin_clz((uint32_t)bits) : 32; }
double rt_unit_in_last_place(double x) { return nextafter(fabs(x), INFINITY) - fabs(x); }

static uint64_t random_state[2];

static COLD void seed_random(void) {
  system_seed(random_state);
  random_state[1] |= 1;
}

// Vigna's xorshift128+. Its state is all zero only before it is seeded.
double rt_random(void) {
  if (unlikely((random_state[0] | random_state[1]) == 0)) seed_random();
  uint64_t older = random_state[0], newer = random_state[1];
  older ^= older << 23;
  random_state[0] = newer;
  random_state[1] = older ^ newer ^ older >> 18 ^ newer >> 5;
  return (double)(int64_t)((random_state[1] + newer) >> 11) * 0x1p-53;
}

Value rt_box_number(double number) { return box_number(number); }
Value rt_box_int(int64_t integer) { return box_int(integer); }

uint8_t rt_clamp_to_byte(double number) { return number >= 255 ? 255 : number > 0 ? (uint8_t)lrint(number) : 0; }
