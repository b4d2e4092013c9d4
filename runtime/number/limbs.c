// Arithmetic on magnitudes: Karatsuba's multiplication, and Knuth's division under Burnikel and Ziegler's recursion.
#include "number/limbs.h"
#include "system/system.h"
#include <stdlib.h>
#include <string.h>

// Below these counts of limbs the schoolbook methods are faster.
#define KARATSUBA_LIMBS 28
#define RECURSIVE_DIVISION_LIMBS 48
// Scratch space up to this size is on the stack.
#define LOCAL_LIMBS 256

static Limb *allocate_scratch(size_t count) { return system_allocate(count * sizeof(Limb)); }

// Adds or subtracts the first multiple of four limbs, and leaves `done` and `carry` after them. C cannot say that the
// carry stays in its flag from one limb to the next.
#if defined(__x86_64__)
#define CARRY_STEP(instruction, offset)                                                                                \
  "mov " offset "(%[a],%[done],8), %[limb]\n" instruction " " offset "(%[b],%[done],8), %[limb]\n"                     \
  "mov %[limb], " offset "(%[result],%[done],8)\n"
#define CARRY_CHAIN(instruction)                                                                                       \
  if (b_count >= 4) {                                                                                                  \
    size_t rounds = b_count / 4;                                                                                       \
    Limb limb;                                                                                                         \
    __asm__ volatile(                                                                                                  \
        "clc\n1:\n" CARRY_STEP(instruction, "0") CARRY_STEP(instruction, "8") CARRY_STEP(instruction, "16")            \
            CARRY_STEP(instruction, "24") "lea 4(%[done]), %[done]\ndec %[rounds]\njnz 1b\nadc $0, %[carry]"           \
        : [done] "+&r"(done), [rounds] "+&r"(rounds), [carry] "+&r"(carry), [limb] "=&r"(limb)                         \
        : [result] "r"(result), [a] "r"(a), [b] "r"(b)                                                                 \
        : "cc", "memory");                                                                                             \
  }
#else
#define CARRY_CHAIN(instruction)
#endif

#define CARRYING_OPERATION(name, instruction, overflows)                                                               \
  Limb name(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count) {                              \
    size_t done = 0;                                                                                                   \
    Limb carry = 0;                                                                                                    \
    CARRY_CHAIN(instruction)                                                                                           \
    for (; done < b_count; done++) {                                                                                   \
      Limb partial, first = overflows(a[done], b[done], &partial), second = overflows(partial, carry, &partial);       \
      result[done] = partial;                                                                                          \
      carry = first | second;                                                                                          \
    }                                                                                                                  \
    for (; done < a_count && carry; done++) {                                                                          \
      Limb limb = a[done];                                                                                             \
      carry = overflows(limb, carry, &result[done]);                                                                   \
    }                                                                                                                  \
    if (result != a && done < a_count) memcpy(result + done, a + done, (a_count - done) * sizeof(Limb));               \
    return carry;                                                                                                      \
  }

CARRYING_OPERATION(limbs_add, "adc", __builtin_add_overflow)
CARRYING_OPERATION(limbs_subtract, "sbb", __builtin_sub_overflow)

// The low limb of a × b + *carry; the high one is the next carry.
INLINE Limb multiply_step(Limb a, Limb b, Limb *carry) {
  uint128_t product = (uint128_t)a * b;
  Limb low = product, high = product >> LIMB_BITS;
  low += *carry;
  *carry = high + (low < *carry);
  return low;
}

Limb limbs_scale(Limb *result, const Limb *a, size_t count, Limb factor, Limb addend) {
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) result[i] = multiply_step(a[i], factor, &addend);
  return addend;
}

static __attribute__((noinline)) Limb add_scaled(Limb *result, const Limb *a, size_t count, Limb factor) {
  Limb carry = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    Limb high = result[i], low = multiply_step(a[i], factor, &high) + carry;
    carry = high + (low < carry);
    result[i] = low;
  }
  return carry;
}

static __attribute__((noinline)) Limb subtract_scaled(Limb *result, const Limb *a, size_t count, Limb factor) {
  Limb borrow = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    Limb low = multiply_step(a[i], factor, &borrow), before = result[i];
    result[i] = before - low;
    borrow += before < low;
  }
  return borrow;
}

Limb limbs_shift_left(Limb *result, const Limb *a, size_t count, unsigned shift) {
  Limb carry = 0;
  for (size_t i = 0; i < count; i++) {
    Limb limb = a[i];
    result[i] = limb << shift | carry;
    carry = limb >> 1 >> (LIMB_BITS - 1 - shift);
  }
  return carry;
}

void limbs_shift_right(Limb *result, const Limb *a, size_t count, unsigned shift) {
  for (size_t i = 0; i + 1 < count; i++) result[i] = a[i] >> shift | a[i + 1] << 1 << (LIMB_BITS - 1 - shift);
  if (count > 0) result[count - 1] = a[count - 1] >> shift;
}

int limbs_compare(const Limb *a, const Limb *b, size_t count) {
  while (count-- > 0) {
    if (a[count] != b[count]) return a[count] < b[count] ? -1 : 1;
  }
  return 0;
}

static void multiply(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count, Limb *scratch);

// Writes |low - high| for the two parts of `a`, in `half` limbs. True if the high part is the larger.
static bool difference_of_parts(Limb *result, const Limb *a, size_t count, size_t half) {
  if (!limbs_subtract(result, a, half, a + half, count - half)) return false;
  for (size_t i = 0; i < half; i++) result[i] = ~result[i];
  limbs_add(result, result, half, &(Limb){1}, 1);
  return true;
}

// With a = a0 + a1·B and b likewise, the middle term is a0·b0 + a1·b1 - (a0 - a1)(b0 - b1).
static void multiply_karatsuba(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count,
                               Limb *scratch) {
  size_t half = (a_count + 1) / 2, whole = 2 * half, count = a_count + b_count;
  Limb *cross = scratch, *middle = scratch + whole, *rest = middle + whole;
  bool is_negative =
      difference_of_parts(middle, a, a_count, half) != difference_of_parts(middle + half, b, b_count, half);
  multiply(cross, middle, half, middle + half, half, rest);
  multiply(result, a, half, b, half, rest);
  multiply(result + whole, a + half, a_count - half, b + half, b_count - half, rest);
  Limb carry = limbs_add(middle, result, whole, result + whole, count - whole);
  if (is_negative) carry += limbs_add(middle, middle, whole, cross, whole);
  else carry -= limbs_subtract(middle, middle, whole, cross, whole);
  middle[whole] = carry;
  limbs_add(result + half, result + half, count - half, middle, whole + (carry != 0));
}

// Cuts a much longer `a` into pieces as long as `b`.
static void multiply_in_pieces(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count,
                               Limb *scratch) {
  multiply(result, a, b_count, b, b_count, scratch);
  for (size_t done = b_count; done < a_count; done += b_count) {
    size_t piece = a_count - done < b_count ? a_count - done : b_count;
    multiply(scratch, b, b_count, a + done, piece, scratch + 2 * b_count);
    limbs_add(result + done, scratch, piece + b_count, result + done, b_count);
  }
}

// `a` is at least as long as `b`.
static void multiply(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count, Limb *scratch) {
  if (b_count < KARATSUBA_LIMBS) {
    result[a_count] = limbs_scale(result, a, a_count, b[0], 0);
    for (size_t i = 1; i < b_count; i++) result[a_count + i] = add_scaled(result + i, a, a_count, b[i]);
  } else if (b_count > (a_count + 1) / 2) {
    multiply_karatsuba(result, a, a_count, b, b_count, scratch);
  } else {
    multiply_in_pieces(result, a, a_count, b, b_count, scratch);
  }
}

void limbs_multiply(Limb *result, const Limb *a, size_t a_count, const Limb *b, size_t b_count) {
  if (a_count < b_count) return limbs_multiply(result, b, b_count, a, a_count);
  if (b_count < KARATSUBA_LIMBS) return multiply(result, a, a_count, b, b_count, NULL);
  // A level of Karatsuba takes twice its length and a few limbs, and no more than 2 × b_count limbs are split.
  Limb *scratch = allocate_scratch(8 * b_count + 4 * LIMB_BITS);
  multiply(result, a, a_count, b, b_count, scratch);
  free(scratch);
}

// `high` is less than the divisor, so the quotient fits.
INLINE Limb divide_step(Limb high, Limb low, Limb divisor, Limb *remainder) {
  Limb quotient;
#if defined(__x86_64__)
  __asm__("divq %4" : "=a"(quotient), "=d"(*remainder) : "0"(low), "1"(high), "r"(divisor) : "cc");
#else
  quotient = ((uint128_t)high << LIMB_BITS | low) / divisor;
  *remainder = low - quotient * divisor;
#endif
  return quotient;
}

Limb limbs_divide_short(Limb *quotient, const Limb *a, size_t count, Limb divisor) {
  Limb remainder = 0;
  while (count-- > 0) {
    Limb digit = divide_step(remainder, a[count], divisor, &remainder);
    if (quotient) quotient[count] = digit;
  }
  return remainder;
}

// From the top three limbs of what is left and the top two of the divisor: the next digit, or one more.
static Limb estimate_digit(const Limb *left, const Limb *divisor) {
  Limb digit = ~(Limb)0, rest;
  if (left[2] < divisor[1]) digit = divide_step(left[2], left[1], divisor[1], &rest);
  else if (__builtin_add_overflow(left[1], divisor[1], &rest)) return digit;
  while ((uint128_t)digit * divisor[0] > ((uint128_t)rest << LIMB_BITS | left[0])) {
    digit--;
    if (__builtin_add_overflow(rest, divisor[1], &rest)) break;
  }
  return digit;
}

// Divides the `digits + count` limbs of `left`, whose top `count` are less than the divisor, and leaves the remainder
// in its low `count`. The divisor has two limbs or more, and its top bit is set.
static void divide_normalized(Limb *quotient, size_t digits, Limb *left, const Limb *divisor, size_t count) {
  if (digits < RECURSIVE_DIVISION_LIMBS || count < RECURSIVE_DIVISION_LIMBS) {
    for (size_t i = digits; i-- > 0;) {
      quotient[i] = estimate_digit(left + i + count - 2, divisor + count - 2);
      if (subtract_scaled(left + i, divisor, count, quotient[i]) <= left[i + count]) continue;
      quotient[i]--;
      limbs_add(left + i, left + i, count, divisor, count);
    }
  } else if (digits >= count) {
    size_t low = digits / 2;
    divide_normalized(quotient + low, digits - low, left + low, divisor, count);
    divide_normalized(quotient, low, left, divisor, count);
  } else {
    // Dividing by the divisor's top limbs alone gives at most two too many.
    size_t ignored = count - digits;
    int64_t top = 0;
    if (limbs_compare(left + count, divisor + ignored, digits) < 0) {
      divide_normalized(quotient, digits, left + ignored, divisor + ignored, digits);
    } else {
      memset(quotient, 0xff, digits * sizeof(Limb));
      top = limbs_add(left + ignored, left + ignored, digits, divisor + ignored, digits);
    }
    Limb *product = allocate_scratch(count);
    limbs_multiply(product, quotient, digits, divisor, ignored);
    top -= limbs_subtract(left, left, count, product, count);
    free(product);
    for (; top < 0; top += limbs_add(left, left, count, divisor, count))
      limbs_subtract(quotient, quotient, digits, &(Limb){1}, 1);
  }
}

// A short quotient hardly depends on the low limbs. Dropping them takes less than the quotient from the remainder of
// the rest, so a remainder with more limbs than the quotient proves it right.
static bool divide_by_leading_limbs(Limb *quotient, const Limb *a, size_t a_count, const Limb *b, size_t b_count) {
  size_t digits = a_count - b_count + 1, kept = digits + 2;
  if (kept >= b_count || kept > RECURSIVE_DIVISION_LIMBS) return false;
  Limb remainder[RECURSIVE_DIVISION_LIMBS];
  limbs_divide(quotient, remainder, a + b_count - kept, a_count - b_count + kept, b + b_count - kept, kept);
  return (remainder[digits] | remainder[digits + 1]) != 0;
}

void limbs_divide(Limb *quotient, Limb *remainder, const Limb *a, size_t a_count, const Limb *b, size_t b_count) {
  if (b_count == 1) {
    Limb rest = limbs_divide_short(quotient, a, a_count, b[0]);
    if (remainder) *remainder = rest;
    return;
  }
  if (!remainder && divide_by_leading_limbs(quotient, a, a_count, b, b_count)) return;
  size_t needed = 2 * (a_count + 1);
  Limb local[LOCAL_LIMBS], *left = needed <= LOCAL_LIMBS ? local : allocate_scratch(needed);
  Limb *divisor = left + a_count + 1;
  unsigned shift = __builtin_clzll(b[b_count - 1]);
  left[a_count] = limbs_shift_left(left, a, a_count, shift);
  limbs_shift_left(divisor, b, b_count, shift);
  divide_normalized(quotient ? quotient : divisor + b_count, a_count - b_count + 1, left, divisor, b_count);
  if (remainder) limbs_shift_right(remainder, left, b_count, shift);
  if (left != local) free(left);
}
