// A value is one 64-bit word.
//
//   0000 pppp pppp pppp   a pointer to a cell, as it is, so the stack can be scanned conservatively
//   0000 0000 0000 00xx   null, undefined, a boolean or the hole; all of these have bit 1 set
//   0002 .... to fffc ..  a double, plus 2^49
//   fffe 0000 iiii iiii   an int32
//
// A whole number may be boxed either way. The hole marks a missing element or a binding in its dead
// zone, and never reaches a program. Zero is no value: it fills memory that the collector may read.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Value;

#define INLINE static inline __attribute__((always_inline, unused))
#define UNUSED __attribute__((unused))
#define COLD __attribute__((cold, noinline))
#define NORETURN __attribute__((noreturn, cold))
// The usual hint means 90%, at which the C compiler takes whatever lies behind a few dozen guards to be cold.
#define likely(condition) __builtin_expect_with_probability(!!(condition), 1, 0.999)
#define unlikely(condition) __builtin_expect_with_probability(!!(condition), 0, 0.999)

#define NULL_VALUE ((Value)0x02)
#define FALSE_VALUE ((Value)0x06)
#define TRUE_VALUE ((Value)0x07)
#define UNDEFINED ((Value)0x0a)
#define HOLE ((Value)0x12)
#define INT_TAG ((Value)0xfffe000000000000)
#define DOUBLE_OFFSET ((Value)1 << 49)

// An unboxed integer is an int64 within this bound, where every whole number is an exact double.
#define MAX_EXACT_INT ((int64_t)1 << 53)

INLINE bool is_cell(Value v) { return (v & (INT_TAG | 2)) == 0; }
INLINE bool is_int32(Value v) { return v >= INT_TAG; }
INLINE bool is_number(Value v) { return v >= DOUBLE_OFFSET; }
INLINE bool is_boolean(Value v) { return (v | 1) == TRUE_VALUE; }
INLINE bool is_nullish(Value v) { return (v & ~(Value)8) == NULL_VALUE; }

INLINE uint64_t bits_of_double(double d) {
  return (union {
           double d;
           uint64_t bits;
         }){.d = d}
      .bits;
}
INLINE double double_of_bits(uint64_t bits) {
  return (union {
           double d;
           uint64_t bits;
         }){.bits = bits}
      .d;
}

// A NaN from a buffer or from C may carry a payload that would read as another kind of value.
INLINE double purify(double d) { return likely(d == d) ? d : __builtin_nan(""); }

INLINE Value box_bool(bool b) { return FALSE_VALUE + b; }
INLINE Value box_int32(int32_t i) { return INT_TAG | (uint32_t)i; }
INLINE Value box_double(double d) { return bits_of_double(d) + DOUBLE_OFFSET; }
INLINE Value box_int(int64_t i) { return likely(i == (int32_t)i) ? box_int32((int32_t)i) : box_double((double)i); }

INLINE bool double_is_int(double d) {
  return __builtin_fabs(d) <= (double)MAX_EXACT_INT && bits_of_double((double)(int64_t)d) == bits_of_double(d);
}

// Boxes a whole number as an int32 where it can, which keeps generic code on its integer paths.
INLINE Value box_number(double d) { return double_is_int(d) ? box_int((int64_t)d) : box_double(d); }

INLINE double unbox_double(Value v) { return double_of_bits(v - DOUBLE_OFFSET); }
INLINE double unbox_number(Value v) { return is_int32(v) ? (double)(int32_t)v : unbox_double(v); }
INLINE int64_t unbox_int(Value v) { return likely(is_int32(v)) ? (int32_t)v : (int64_t)unbox_double(v); }

// True for a number that an unboxed integer can hold. Negative zero is not one.
INLINE bool is_int(Value v) { return likely(is_int32(v)) || (is_number(v) && double_is_int(unbox_double(v))); }

int32_t rt_wrap_huge_double(double d) __attribute__((const));

// ToInt32.
INLINE int32_t wrap_double(double d) {
  return likely(__builtin_fabs(d) < 0x1p63) ? (int32_t)(int64_t)d : rt_wrap_huge_double(d);
}
