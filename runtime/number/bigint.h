// BigInts for the rest of the runtime. A parameter must be a BigInt unless it is said otherwise.
#pragma once
#include "generated/intrinsics/bigint.h"
#include "ingot.h"

Value rt_bigint_from_int64(int64_t value), rt_bigint_from_uint64(uint64_t value);
// ToBigInt of any value, modulo 2^64.
uint64_t rt_to_bigint64(Value value);
// StringToBigInt: undefined if the text is no integer.
Value string_to_bigint(Value text);

// These three never allocate. An order is negative, zero or positive.
bool bigints_equal(Value left, Value right);
int bigint_compare(Value left, Value right);
uint32_t bigint_hash(Value value);
// NaN if the number is.
double bigint_compare_to_number(Value left, double right);

Operator bigint_add, bigint_subtract, bigint_multiply, bigint_divide, bigint_modulo, bigint_exponentiate,
    bigint_bit_and, bigint_bit_or, bigint_bit_xor, bigint_shift_left, bigint_shift_right, bigint_shift_right_unsigned;
Value bigint_negate(Value value), bigint_bit_not(Value value);
