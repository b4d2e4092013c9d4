// Making and reading BigInt cells, for the files that implement them.
//
// An operation allocates its result first and then works on limbs, so no collection sees it half done.
#pragma once
#include "number/bigint.h"
#include "number/limbs.h"

// V8's limit.
#define MAX_BIGINT_BITS ((uint64_t)1 << 30)
#define MAX_BIGINT_LIMBS (MAX_BIGINT_BITS / LIMB_BITS)

NORETURN void throw_bigint_too_big(void);

INLINE Limb *limbs_of(Value value) { return ((BigInt *)value)->limbs; }
INLINE int32_t signed_length(Value value) { return ((BigInt *)value)->signed_length; }
INLINE size_t limb_count(Value value) { return __builtin_abs(signed_length(value)); }
INLINE bool is_negative(Value value) { return signed_length(value) < 0; }
INLINE Limb limb_at(Value value, size_t index) { return index < limb_count(value) ? limbs_of(value)[index] : 0; }

INLINE uint64_t bit_length(Value value) {
  size_t count = limb_count(value);
  return count == 0 ? 0 : count * LIMB_BITS - __builtin_clzll(limbs_of(value)[count - 1]);
}

// The caller fills in every limb, and then calls finish_bigint. One limb past the limit is room for a carry.
INLINE BigInt *allocate_bigint(size_t capacity) {
  if (unlikely(capacity > MAX_BIGINT_LIMBS + 1)) throw_bigint_too_big();
  size_t bytes = sizeof(BigInt) + capacity * sizeof(Limb);
  BigInt *cell = likely(bytes <= MAX_SMALL_BYTES) ? gc_allocate_small(bytes) : gc_allocate(bytes);
  cell->header.word = HEADER(&bigint_shape, KIND_BIG_INT);
  cell->capacity = capacity;
  return cell;
}

INLINE Value finish_bigint(BigInt *cell, bool negative) {
  int32_t count = cell->capacity;
  while (count > 0 && cell->limbs[count - 1] == 0) count--;
  if (unlikely((size_t)count > MAX_BIGINT_LIMBS)) throw_bigint_too_big();
  cell->signed_length = negative ? -count : count;
  return (Value)cell;
}

INLINE Value bigint_of_limb(Limb magnitude, bool negative) {
  BigInt *cell = allocate_bigint(1);
  cell->limbs[0] = magnitude;
  return finish_bigint(cell, negative);
}

// Truncating division. Either result may be NULL.
void bigint_divide_with_remainder(Value left, Value right, Value *quotient, Value *remainder);
// value × 2^bits, rounded down.
Value bigint_shift(Value value, int64_t bits);
// Whether the magnitude has a bit set below this position.
bool has_bits_below(Value value, uint64_t position);
