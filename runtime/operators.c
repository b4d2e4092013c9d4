// Conversions and the generic form of each operator (ECMA-262, 7.1, 7.2 and 13).
#include "generated/intrinsics/convert.h"
#include "number/bigint.h"
#include "object/object.h"
#include "text/text.h"
#include <math.h>

int32_t rt_wrap_huge_double(double d) { return isfinite(d) ? (int32_t)(int64_t)fmod(d, 0x1p32) : 0; }

static Value to_primitive(Value value, Value hint) {
  return is_object(value) ? rt_call2(HOOK(objectToPrimitive), UNDEFINED, value, hint) : value;
}

bool rt_to_boolean(Value value) {
  if (is_int32(value)) return (int32_t)value != 0;
  if (is_number(value)) return fabs(unbox_double(value)) > 0;
  if (!is_cell(value)) return value == TRUE_VALUE;
  if (kind_of(value) == KIND_STRING) return as_string(value)->length > 0;
  return kind_of(value) != KIND_BIG_INT || ((BigInt *)value)->signed_length != 0;
}

double rt_to_number(Value value) {
  if (likely(is_number(value))) return unbox_number(value);
  if (!is_cell(value)) return value == UNDEFINED ? NAN : value == TRUE_VALUE;
  if (is_string(value)) return rt_string_to_number(value);
  if (is_object(value)) return rt_to_number(to_primitive(value, ATOM(number)));
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot convert a %s value to a number", is_symbol(value) ? "Symbol" : "BigInt");
}

Value rt_to_numeric(Value value) {
  if (likely(is_number(value))) return value;
  value = to_primitive(value, ATOM(number));
  return is_bigint(value) ? value : box_number(rt_to_number(value));
}

Value rt_to_string(Value value) {
  if (is_string(value)) return value;
  if (is_int32(value)) return rt_int_to_string((int32_t)value);
  if (is_number(value)) return rt_number_to_string(unbox_number(value));
  if (is_boolean(value)) return value == TRUE_VALUE ? ATOM(true) : ATOM(false);
  if (is_nullish(value)) return value == NULL_VALUE ? ATOM(null) : ATOM(undefined);
  if (is_object(value)) return rt_to_string(to_primitive(value, ATOM(string)));
  if (is_bigint(value)) return rt_bigint_to_string(value, 10);
  rt_throw_error(ERROR_TYPE_TYPE, "Cannot convert a Symbol value to a string");
}

Value rt_to_key(Value value) {
  if (is_string(value)) return string_to_key(value);
  if (is_int(value) && (uint64_t)unbox_int(value) <= MAX_ARRAY_INDEX) return box_int(unbox_int(value));
  value = to_primitive(value, ATOM(string));
  return is_symbol(value) ? value : string_to_key(rt_to_string(value));
}

Value rt_type_of(Value value) {
  if (is_number(value)) return ATOM(number);
  if (is_string(value)) return ATOM(string);
  if (is_callable(value)) return ATOM(function);
  if (is_object(value) || value == NULL_VALUE) return ATOM(object);
  if (is_boolean(value)) return ATOM(boolean);
  return value == UNDEFINED ? ATOM(undefined) : is_symbol(value) ? ATOM(symbol) : ATOM(bigint);
}

double rt_remainder(double a, double b) {
  bool whole = b != 0 && double_is_int(a) && double_is_int(b);
  return whole ? copysign((double)((int64_t)a % (int64_t)b), a) : purify(fmod(a, b));
}

double rt_power(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (exponent == 0.5) return isinf(base) ? INFINITY : purify(sqrt(base + 0));
  return isnan(exponent) || (fabs(base) == 1 && isinf(exponent)) ? NAN : purify(pow(base, exponent));
}

INLINE bool are_int32(Value left, Value right) { return is_int32(left & right); }
INLINE bool are_numbers(Value left, Value right) { return is_number(left) && is_number(right); }

// Out of line, so that an operator's paths for numbers save no registers.
static __attribute__((noinline)) Value convert_and_apply(Value left, Value right, Operator *on_numbers,
                                                         Operator *on_bigints) {
  if (is_bigint(left) && is_bigint(right)) return on_bigints(left, right);
  left = rt_to_numeric(left);
  right = rt_to_numeric(right);
  if (is_number(left) != is_number(right))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot mix BigInt and other types, use explicit conversions");
  return (is_number(left) ? on_numbers : on_bigints)(left, right);
}

// `int_result` is the answer for two int32s where `int_is_right`; each is an expression of `a` and `b`.
#define ARITHMETIC(name, on_bigints, int_is_right, int_result, result)                                                 \
  Value rt_##name(Value left, Value right) {                                                                           \
    if (likely(are_int32(left, right))) {                                                                              \
      int64_t a = (int32_t)left, b = (int32_t)right;                                                                   \
      if (likely(int_is_right)) return box_int(int_result);                                                            \
    }                                                                                                                  \
    if (!are_numbers(left, right)) return convert_and_apply(left, right, rt_##name, on_bigints);                       \
    double a = unbox_number(left), b = unbox_number(right);                                                            \
    return box_number(result);                                                                                         \
  }

ARITHMETIC(add_numeric, bigint_add, true, a + b, a + b)
ARITHMETIC(subtract, bigint_subtract, true, a - b, a - b)
ARITHMETIC(multiply, bigint_multiply, (a * b) != 0 || (a | b) >= 0, (a * b), (a * b))
ARITHMETIC(divide, bigint_divide, b == 1, a, a / b)
ARITHMETIC(modulo, bigint_modulo, a >= 0 && b > 0, (uint32_t)a % (uint32_t)b, rt_remainder(a, b))
ARITHMETIC(exponentiate, bigint_exponentiate, a == 2 && b >= 0 && b <= 53, (int64_t)1 << b, rt_power(a, b))

INLINE int32_t wrap_number(Value number) {
  return is_int32(number) ? (int32_t)number : wrap_double(unbox_double(number));
}

// For what is no cell. Flags that are undefined are common.
INLINE int32_t wrap_plain(Value value) { return is_number(value) ? wrap_number(value) : value == TRUE_VALUE; }

#define BITWISE(name, result)                                                                                          \
  Value rt_##name(Value left, Value right) {                                                                           \
    if (unlikely(is_cell(left) || is_cell(right))) return convert_and_apply(left, right, rt_##name, bigint_##name);    \
    int32_t a = wrap_plain(left), b = wrap_plain(right);                                                               \
    return box_int(result);                                                                                            \
  }

BITWISE(bit_and, (a & b))
BITWISE(bit_or, a | b)
BITWISE(bit_xor, a ^ b)
BITWISE(shift_left, (int32_t)((uint32_t)a << (b & 31)))
BITWISE(shift_right, a >> (b & 31))
BITWISE(shift_right_unsigned, (uint32_t)a >> (b & 31))

static __attribute__((noinline)) Value add_others(Value left, Value right) {
  if (is_string(left) && !is_object(right)) return rt_concat(left, is_string(right) ? right : rt_to_string(right));
  left = to_primitive(left, ATOM(default));
  right = to_primitive(right, ATOM(default));
  if (!is_string(left) && !is_string(right)) return convert_and_apply(left, right, rt_add_numeric, bigint_add);
  left = rt_to_string(left);
  return rt_concat(left, rt_to_string(right));
}

// Hot code has added integers in line.
Value rt_add(Value left, Value right) {
  if (is_cell(left | right) && is_string(left) && is_string(right)) return rt_concat(left, right);
  if (are_int32(left, right)) return box_int((int64_t)(int32_t)left + (int32_t)right);
  return are_numbers(left, right) ? box_number(unbox_number(left) + unbox_number(right)) : add_others(left, right);
}

Value rt_negate(Value value) {
  value = rt_to_numeric(value);
  return is_number(value) ? box_number(-unbox_number(value)) : bigint_negate(value);
}

Value rt_bit_not(Value value) {
  value = rt_to_numeric(value);
  return is_number(value) ? box_int32(~wrap_number(value)) : bigint_bit_not(value);
}

INLINE Value step(Value numeric, int amount) {
  if (likely(is_int32(numeric))) return box_int((int64_t)(int32_t)numeric + amount);
  if (is_number(numeric)) return box_number(unbox_double(numeric) + amount);
  return bigint_add(numeric, rt_bigint_from_int64(amount));
}

Value rt_increment(Value numeric) { return step(numeric, 1); }
Value rt_decrement(Value numeric) { return step(numeric, -1); }

static double compare_bigint(Value bigint, Value primitive) {
  if (is_string(primitive)) primitive = string_to_bigint(primitive);
  if (is_bigint(primitive)) return bigint_compare(bigint, primitive);
  return bigint_compare_to_number(bigint, rt_to_number(primitive));
}

// Negative, zero or positive; NaN if the two have no order.
static __attribute__((noinline)) double compare(Value left, Value right) {
  left = to_primitive(left, ATOM(number));
  right = to_primitive(right, ATOM(number));
  if (is_string(left) && is_string(right)) return rt_compare_strings(left, right);
  if (is_bigint(left)) return compare_bigint(left, right);
  if (is_bigint(right)) return -compare_bigint(right, left);
  double a = rt_to_number(left), b = rt_to_number(right);
  return a == b ? 0 : a - b;
}

#define COMPARISON(name, operator)                                                                                     \
  bool rt_##name(Value left, Value right) {                                                                            \
    if (likely(are_int32(left, right))) return (int32_t)left operator(int32_t) right;                                  \
    if (are_numbers(left, right)) return unbox_number(left) operator unbox_number(right);                              \
    if (is_string(left) && is_string(right)) return rt_compare_strings(left, right) operator 0;                        \
    return compare(left, right) operator 0;                                                                            \
  }

COMPARISON(less, <)
COMPARISON(less_or_equal, <=)
COMPARISON(greater, >)
COMPARISON(greater_or_equal, >=)

bool rt_strict_equal(Value left, Value right) {
  if (are_int32(left, right)) return left == right;
  if (is_number(left)) return is_number(right) && unbox_number(left) == unbox_number(right);
  if (left == right) return true;
  if (is_string(left)) return is_string(right) && may_be_same_text(left, right) && rt_strings_equal(left, right);
  return is_bigint(left) && is_bigint(right) && bigints_equal(left, right);
}

bool rt_same_value(Value left, Value right) {
  if (!are_numbers(left, right)) return rt_strict_equal(left, right);
  return bits_of_double(purify(unbox_number(left))) == bits_of_double(purify(unbox_number(right)));
}

bool rt_loose_equal(Value left, Value right) {
  if (are_numbers(left, right) || (is_string(left) && is_string(right))) return rt_strict_equal(left, right);
  if (is_nullish(left) || is_nullish(right)) return is_nullish(left) && is_nullish(right);
  if (is_object(left) != is_object(right))
    return rt_loose_equal(to_primitive(left, ATOM(default)), to_primitive(right, ATOM(default)));
  if (is_object(left) || is_symbol(left) || is_symbol(right)) return left == right;
  return compare(left, right) == 0;
}

bool rt_in(Value key, Value object) {
  if (!is_object(object))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot use 'in' operator to search for '%v' in %v", key, object);
  return object_has(object, to_key(key));
}

bool rt_inherits_from(Value value, Value proto) {
  while (is_object(value)) {
    value = likely(!is_scripted(value)) ? shape_of(value)->proto : rt_get_prototype(value);
    if (value == proto) return true;
  }
  return false;
}
