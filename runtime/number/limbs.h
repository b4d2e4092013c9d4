// Arithmetic on magnitudes: runs of 64-bit limbs, least significant first. Nothing here collects or throws.
#pragma once
#include "number/decimal.h"

typedef uint64_t Limb;
#define LIMB_BITS 64

// In these, `result` may be an operand. Each returns what is carried, borrowed or shifted out.
// `a` must be at least as long as `b`, and a shift less than a limb.
Limb limbs_add(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count);
Limb limbs_subtract(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count);
Limb limbs_scale(Limb *result, const Limb *a, size_t count, Limb factor, Limb addend);
Limb limbs_shift_left(Limb *result, const Limb *a, size_t count, unsigned shift);
void limbs_shift_right(Limb *result, const Limb *a, size_t count, unsigned shift);
// Returns the remainder.
Limb limbs_divide_short(Limb *quotient, const Limb *a, size_t count, Limb divisor);

// Negative, zero or positive.
int limbs_compare(const Limb *a, const Limb *b, size_t count);

// Writes a_count + b_count limbs. Neither operand is empty.
void limbs_multiply(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count);

// Writes a_count - b_count + 1 limbs of quotient and b_count of remainder; either may be NULL.
// `a` is at least as long as `b`, whose top limb is not zero.
void limbs_divide(Limb *quotient, Limb *remainder, const Limb *a, size_t a_count, const Limb *b, size_t b_count);
