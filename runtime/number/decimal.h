// Numbers to and from text in a caller's buffer. Nothing here allocates or throws.
#pragma once
#include "value.h"

typedef unsigned __int128 uint128_t;

// Room for any text that print_int or print_number writes.
#define MAX_NUMBER_TEXT 32

// Each writes what String(value) gives, with no terminator, and returns the end.
char *print_int(char *out, int64_t value);
char *print_number(char *out, double value);

// Writes exactly `count` digits, padding with zeros.
void print_digits(char *out, uint64_t value, int count);

// Reads the longest prefix of the form [+-]digits[.digits][e[+-]digits], where either run of digits around the
// point may be empty, and rounds it correctly. Returns its length, which is 0 if there is none.
size_t parse_decimal(const uint8_t *chars, size_t count, double *result);

// significand × 10^exponent
typedef struct ShortDecimal {
  uint64_t significand;
  int exponent;
} ShortDecimal;

// The fewest digits that read back as `value`, which is positive and finite; of those, the nearest.
ShortDecimal shortest_decimal(double value);

// The powers of ten that a double holds exactly.
extern const double exact_powers[23];

#define MAX_DECIMAL_POWER 324

// The leading 128 bits of 10^exponent, rounded up. The exponent is within ±MAX_DECIMAL_POWER.
uint128_t power_of_ten_bits(int exponent);

INLINE int floor_log2_of_power_of_ten(int exponent) { return exponent * 1741647 >> 19; }

// The product, without its lowest 64 bits.
INLINE uint128_t multiply_high(uint128_t a, uint64_t b) { return (a >> 64) * b + ((uint128_t)(uint64_t)a * b >> 64); }

// A finite double's magnitude is significand × 2^exponent.
typedef struct BinaryParts {
  uint64_t significand;
  int exponent;
} BinaryParts;

#define HIDDEN_BIT ((uint64_t)1 << 52)
#define MIN_BINARY_EXPONENT (-1074)

INLINE BinaryParts binary_parts(double value) {
  uint64_t bits = bits_of_double(value), fraction = bits & (HIDDEN_BIT - 1);
  int biased = bits >> 52 & 0x7ff;
  return biased ? (BinaryParts){HIDDEN_BIT | fraction, biased - 1075} : (BinaryParts){fraction, MIN_BINARY_EXPONENT};
}
