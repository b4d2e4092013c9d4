// The shortest decimal that reads back as a double, by Giulietti's Schubfach method.
#include "number/decimal.h"

// 5^324 has 753 bits; a reciprocal of it needs 128 more.
#define POWER_LIMBS 15

// 10^n and 5^n have the same leading bits. A negative power is 2^959 divided by fives.
static COLD uint128_t compute_power_bits(int exponent) {
  uint64_t limbs[POWER_LIMBS] = {0};
  if (exponent >= 0) limbs[2] = 1;
  else limbs[POWER_LIMBS - 1] = (uint64_t)1 << 63;
  for (int left = __builtin_abs(exponent); left > 0;) {
    uint64_t factor = 1;
    for (int fives = 0; fives < 27 && left > 0; fives++, left--) factor *= 5;
    uint128_t carry = 0;
    for (int i = 0; i < POWER_LIMBS; i++) {
      if (exponent > 0) {
        limbs[i] = carry += (uint128_t)limbs[i] * factor;
        carry >>= 64;
      } else {
        carry = carry << 64 | limbs[POWER_LIMBS - 1 - i];
        limbs[POWER_LIMBS - 1 - i] = carry / factor;
        carry %= factor;
      }
    }
  }
  int top = POWER_LIMBS - 1;
  while (limbs[top] == 0) top--;
  int shift = __builtin_clzll(limbs[top]);
  uint128_t bits = ((uint128_t)limbs[top] << 64 | limbs[top - 1]) << shift | (uint128_t)limbs[top - 2] << shift >> 64;
  bool is_exact = exponent >= 0 && exponent <= 55;
  return bits + !is_exact;
}

// A program prints few magnitudes, so each power is worked out on first use and the executable holds no table.
uint128_t power_of_ten_bits(int exponent) {
  static uint128_t known[2 * MAX_DECIMAL_POWER + 1];
  uint128_t *entry = &known[exponent + MAX_DECIMAL_POWER];
  if (unlikely(*entry == 0)) *entry = compute_power_bits(exponent);
  return *entry;
}

// The product's top word, made odd if anything was dropped. That keeps every comparison with an even number exact.
INLINE uint64_t scale(uint128_t power, uint64_t factor) {
  uint128_t product = multiply_high(power, factor);
  return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

// Scales the interval that rounds to `value` so that it holds at least one integer and at most one multiple of
// ten. All three of `low`, `middle` and `high` count quarters.
static ShortDecimal nearest_in_interval(double value) {
  BinaryParts parts = binary_parts(value);
  bool is_lopsided = parts.significand == HIDDEN_BIT && parts.exponent > MIN_BINARY_EXPONENT;
  bool is_open = parts.significand & 1;
  // floor(log10(2^e)), or of three quarters of that power where the double below is half as far away.
  int exponent = (parts.exponent * 1262611 - (is_lopsided ? 524031 : 0)) >> 22;
  int shift = parts.exponent + floor_log2_of_power_of_ten(-exponent) + 1;
  uint128_t power = power_of_ten_bits(-exponent);
  uint64_t quarters = 4 * parts.significand;
  uint64_t low = scale(power, (quarters - 2 + is_lopsided) << shift) + is_open;
  uint64_t middle = scale(power, quarters << shift);
  uint64_t high = scale(power, (quarters + 2) << shift) - is_open;

  uint64_t units = middle / 4, tens = units / 10;
  bool below_fits = low <= 40 * tens, above_fits = 40 * (tens + 1) <= high;
  if (tens > 0 && below_fits != above_fits) return (ShortDecimal){tens + above_fits, exponent + 1};
  below_fits = low <= 4 * units;
  above_fits = 4 * (units + 1) <= high;
  if (below_fits != above_fits) return (ShortDecimal){units + above_fits, exponent};
  return (ShortDecimal){units + (middle + (units & 1) > 4 * units + 2), exponent};
}

INLINE void drop_zeros(ShortDecimal *decimal, uint64_t power, int count) {
  if (decimal->significand % power != 0) return;
  decimal->significand /= power;
  decimal->exponent += count;
}

ShortDecimal shortest_decimal(double value) {
  ShortDecimal decimal = nearest_in_interval(value);
  if (decimal.significand % 10 != 0) return decimal;
  drop_zeros(&decimal, 10000000000000000, 16);
  drop_zeros(&decimal, 100000000, 8);
  drop_zeros(&decimal, 10000, 4);
  drop_zeros(&decimal, 100, 2);
  drop_zeros(&decimal, 10, 1);
  return decimal;
}
