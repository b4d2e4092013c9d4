// The arithmetic and the order of BigInts (ECMA-262, 6.1.6.2).
#include "keyed_hash.h"
#include "number/bigint_cell.h"
#include <string.h>

void throw_bigint_too_big(void) { rt_throw_error(ERROR_TYPE_RANGE, "Maximum BigInt size exceeded"); }

int bigint_compare(Value left, Value right) {
  if (signed_length(left) != signed_length(right)) return signed_length(left) - signed_length(right);
  int order = limbs_compare(limbs_of(left), limbs_of(right), limb_count(left));
  return is_negative(left) ? -order : order;
}

bool bigints_equal(Value left, Value right) { return bigint_compare(left, right) == 0; }

uint32_t bigint_hash(Value value) {
  uint64_t state = hash_secret[0];
  for (size_t i = 0; i < limb_count(value); i++) state = hash_absorb(state, limbs_of(value)[i], is_negative(value));
  return hash_finish(state);
}

Value bigint_negate(Value value) {
  BigInt *result = allocate_bigint(limb_count(value));
  memcpy(result->limbs, limbs_of(value), limb_count(value) * sizeof(Limb));
  return finish_bigint(result, !is_negative(value));
}

// The sum of two magnitudes with the given signs.
static Value add_long(Value a, bool a_negative, Value b, bool b_negative) {
  size_t a_count = limb_count(a), b_count = limb_count(b);
  bool subtracts = a_negative != b_negative;
  if (a_count < b_count || (subtracts && a_count == b_count && limbs_compare(limbs_of(a), limbs_of(b), a_count) < 0))
    return add_long(b, b_negative, a, a_negative);
  BigInt *result = allocate_bigint(a_count + !subtracts);
  if (subtracts) limbs_subtract(result->limbs, limbs_of(a), a_count, limbs_of(b), b_count);
  else result->limbs[a_count] = limbs_add(result->limbs, limbs_of(a), a_count, limbs_of(b), b_count);
  return finish_bigint(result, a_negative);
}

INLINE bool are_short(Value left, Value right) { return (limb_count(left) | limb_count(right)) <= 1; }

INLINE Value add(Value left, Value right, bool right_negative) {
  if (are_short(left, right)) {
    Limb a = limb_at(left, 0), b = limb_at(right, 0);
    if (is_negative(left) != right_negative) return bigint_of_limb(a > b ? a - b : b - a, (a > b) != right_negative);
    if (a + b >= a) return bigint_of_limb(a + b, right_negative);
  }
  return add_long(left, is_negative(left), right, right_negative);
}

Value bigint_add(Value left, Value right) { return add(left, right, is_negative(right)); }
Value bigint_subtract(Value left, Value right) { return add(left, right, !is_negative(right)); }

Value bigint_multiply(Value left, Value right) {
  size_t left_count = limb_count(left), right_count = limb_count(right);
  if (left_count == 0) return left;
  if (right_count == 0) return right;
  BigInt *result = allocate_bigint(left_count + right_count);
  if (are_short(left, right)) {
    uint128_t product = (uint128_t)limbs_of(left)[0] * limbs_of(right)[0];
    result->limbs[0] = product;
    result->limbs[1] = product >> LIMB_BITS;
  } else {
    limbs_multiply(result->limbs, limbs_of(left), left_count, limbs_of(right), right_count);
  }
  return finish_bigint(result, is_negative(left) != is_negative(right));
}

void bigint_divide_with_remainder(Value left, Value right, Value *quotient, Value *remainder) {
  size_t left_count = limb_count(left), right_count = limb_count(right);
  if (right_count == 0) rt_throw_error(ERROR_TYPE_RANGE, "Division by zero");
  if (left_count < right_count) {
    if (quotient) *quotient = bigint_of_limb(0, false);
    if (remainder) *remainder = left;
    return;
  }
  BigInt *whole = quotient ? allocate_bigint(left_count - right_count + 1) : NULL;
  BigInt *rest = remainder ? allocate_bigint(right_count) : NULL;
  limbs_divide(whole ? whole->limbs : NULL, rest ? rest->limbs : NULL, limbs_of(left), left_count, limbs_of(right),
               right_count);
  if (whole) *quotient = finish_bigint(whole, is_negative(left) != is_negative(right));
  if (rest) *remainder = finish_bigint(rest, is_negative(left));
}

Value bigint_divide(Value left, Value right) {
  if (limb_count(right) == 1 && limb_count(left) == 1)
    return bigint_of_limb(limbs_of(left)[0] / limbs_of(right)[0], is_negative(left) != is_negative(right));
  Value quotient;
  bigint_divide_with_remainder(left, right, &quotient, NULL);
  return quotient;
}

Value bigint_modulo(Value left, Value right) {
  if (limb_count(right) == 1)
    return bigint_of_limb(limbs_divide_short(NULL, limbs_of(left), limb_count(left), limbs_of(right)[0]),
                          is_negative(left));
  Value remainder;
  bigint_divide_with_remainder(left, right, NULL, &remainder);
  return remainder;
}

Value bigint_exponentiate(Value base, Value exponent) {
  if (is_negative(exponent)) rt_throw_error(ERROR_TYPE_RANGE, "Exponent must be positive");
  if (limb_count(exponent) == 0) return bigint_of_limb(1, false);
  Limb power = limbs_of(exponent)[0];
  if (bit_length(base) <= 1) return bigint_of_limb(limb_at(base, 0), is_negative(base) && power & 1);
  if (limb_count(exponent) > 1 || (uint128_t)power * (bit_length(base) - 1) >= MAX_BIGINT_BITS) throw_bigint_too_big();
  // Factors of two cost only a shift.
  unsigned twos = limbs_of(base)[0] ? __builtin_ctzll(limbs_of(base)[0]) : 0;
  Value factor = bigint_shift(base, -(int64_t)twos), result = factor;
  for (int bit = LIMB_BITS - 2 - __builtin_clzll(power); bit >= 0; bit--) {
    result = bigint_multiply(result, result);
    if (power >> bit & 1) result = bigint_multiply(result, factor);
  }
  return bigint_shift(result, twos * power);
}
