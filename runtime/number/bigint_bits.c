// The bit operators of BigInts, which act as if on an endless two's complement.
#include "number/bigint_cell.h"
#include <string.h>

// Converts between a magnitude and its two's complement, a limb at a time from the lowest.
typedef struct Complement {
  Limb mask, carry;
} Complement;

INLINE Complement complement_if(bool negative) { return (Complement){-(Limb)negative, negative}; }

INLINE Limb next_limb(Complement *complement, Limb limb) {
  complement->carry = __builtin_add_overflow(limb ^ complement->mask, complement->carry, &limb);
  return limb;
}

// `count` is how many limbs a result that is not negative can have.
#define BIT_OPERATOR(name, operator, count)                                                                            \
  Value bigint_##name(Value left, Value right) {                                                                       \
    size_t longer = limb_count(left) > limb_count(right) ? limb_count(left) : limb_count(right);                       \
    bool negative = (int)is_negative(left) operator is_negative(right);                                                \
    BigInt *result = allocate_bigint(negative || (is_negative(left) && is_negative(right)) ? longer + 1 : (count));    \
    Complement a = complement_if(is_negative(left)), b = complement_if(is_negative(right));                            \
    Complement out = complement_if(negative);                                                                          \
    for (size_t i = 0; i < result->capacity; i++)                                                                      \
      result->limbs[i] = next_limb(&out, next_limb(&a, limb_at(left, i)) operator next_limb(&b, limb_at(right, i)));   \
    return finish_bigint(result, negative);                                                                            \
  }

// At least one is not negative, and so masks the other.
INLINE size_t mask_length(Value left, Value right) {
  uint32_t a = signed_length(left), b = signed_length(right);
  return a < b ? a : b;
}

BIT_OPERATOR(bit_and, &, mask_length(left, right))
BIT_OPERATOR(bit_or, |, longer)
BIT_OPERATOR(bit_xor, ^, longer)

Value bigint_bit_not(Value value) { return bigint_subtract(bigint_of_limb(1, true), value); }

bool has_bits_below(Value value, uint64_t position) {
  size_t whole = position / LIMB_BITS;
  for (size_t i = 0; i < whole && i < limb_count(value); i++) {
    if (limbs_of(value)[i]) return true;
  }
  return limb_at(value, whole) & (((Limb)1 << position % LIMB_BITS) - 1);
}

static Value shift_left(Value value, uint64_t bits) {
  size_t count = limb_count(value), whole = bits / LIMB_BITS;
  BigInt *result = allocate_bigint(whole + count + 1);
  if (whole > 0) memset(result->limbs, 0, whole * sizeof(Limb));
  result->limbs[whole + count] = limbs_shift_left(result->limbs + whole, limbs_of(value), count, bits % LIMB_BITS);
  return finish_bigint(result, is_negative(value));
}

static Value shift_right(Value value, uint64_t bits) {
  size_t whole = bits / LIMB_BITS;
  if (whole >= limb_count(value)) return bigint_of_limb(is_negative(value), true);
  size_t count = limb_count(value) - whole;
  bool rounds_away = is_negative(value) && has_bits_below(value, bits);
  BigInt *result = allocate_bigint(count + rounds_away);
  limbs_shift_right(result->limbs, limbs_of(value) + whole, count, bits % LIMB_BITS);
  if (rounds_away) result->limbs[count] = limbs_add(result->limbs, result->limbs, count, &(Limb){1}, 1);
  return finish_bigint(result, is_negative(value));
}

Value bigint_shift(Value value, int64_t bits) {
  if (bits == 0 || limb_count(value) == 0) return value;
  return bits > 0 ? shift_left(value, bits) : shift_right(value, -bits);
}

// All counts past the largest BigInt act alike.
static int64_t shift_count(Value value) {
  int64_t count = bit_length(value) > 32 ? 2 * MAX_BIGINT_BITS : limb_at(value, 0);
  return is_negative(value) ? -count : count;
}

Value bigint_shift_left(Value left, Value right) { return bigint_shift(left, shift_count(right)); }
Value bigint_shift_right(Value left, Value right) { return bigint_shift(left, -shift_count(right)); }

Value bigint_shift_right_unsigned(UNUSED Value left, UNUSED Value right) {
  rt_throw_error(ERROR_TYPE_TYPE, "BigInts have no unsigned right shift, use >> instead");
}

// Fills `result` with the low bits of a magnitude, complemented if `negative`.
static void keep_low_bits(BigInt *result, Value source, uint64_t bits, bool negative) {
  Complement complement = complement_if(negative);
  for (size_t i = 0; i < result->capacity; i++) result->limbs[i] = next_limb(&complement, limb_at(source, i));
  result->limbs[result->capacity - 1] &= ~(Limb)0 >> -bits % LIMB_BITS;
  finish_bigint(result, false);
}

Value rt_truncate_bigint(Value value, int64_t bits, bool is_signed) {
  if (bits == 0) return bigint_of_limb(0, false);
  if ((is_signed || !is_negative(value)) && bit_length(value) + is_signed <= (uint64_t)bits) return value;
  BigInt *result = allocate_bigint((bits + LIMB_BITS - 1) / LIMB_BITS);
  keep_low_bits(result, value, bits, is_negative(value));
  if (!is_signed || bit_length((Value)result) < (uint64_t)bits) return (Value)result;
  keep_low_bits(result, (Value)result, bits, true);
  return finish_bigint(result, true);
}
