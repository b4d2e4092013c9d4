// Conversions and the generic form of each operator (ECMA-262, 7.1, 7.2 and 13).
#include "generated/intrinsics/convert.h"
#include "object/object.h"
#include "text/text.h"
#include <math.h>

int32_t rt_wrap_huge_double(double d) { return isfinite(d) ? (int32_t)(int64_t)fmod(d, 0x1p32) : 0; }

static Value to_primitive(Value value, Value hint) {
  return is_object(value) ? rt_call2(HOOK(objectToPrimitive), UNDEFINED, value, hint) : value;
}

bool rt_to_boolean(Value value) {
  if (is_number(value)) return fabs(unbox_number(value)) > 0;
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
  if (is_number(value)) return rt_number_to_string(unbox_number(value));
  if (is_boolean(value)) return value == TRUE_VALUE ? ATOM(true) : ATOM(false);
  if (is_nullish(value)) return value == NULL_VALUE ? ATOM(null) : ATOM(undefined);
  if (is_object(value)) return rt_to_string(to_primitive(value, ATOM(string)));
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
  bool whole = a > 0 && b >= 1 && double_is_int(a) && double_is_int(b);
  return whole ? (double)((int64_t)a % (int64_t)b) : fmod(a, b);
}

double rt_power(double base, double exponent) {
  return isnan(exponent) || (fabs(base) == 1 && isinf(exponent)) ? NAN : purify(pow(base, exponent));
}

#define NUMERIC_OPERATOR(name, result)                                                                                 \
  Value rt_##name(Value left, Value right) {                                                                           \
    if (unlikely(!is_number(left) || !is_number(right))) {                                                             \
      left = rt_to_numeric(left);                                                                                      \
      right = rt_to_numeric(right);                                                                                    \
    }                                                                                                                  \
    double a = unbox_number(left), b = unbox_number(right);                                                            \
    return result;                                                                                                     \
  }

NUMERIC_OPERATOR(add_numeric, box_number(a + b))
NUMERIC_OPERATOR(subtract, box_number(a - b))
NUMERIC_OPERATOR(multiply, box_number(a *b))
NUMERIC_OPERATOR(divide, box_number(a / b))
NUMERIC_OPERATOR(modulo, box_number(rt_remainder(a, b)))
NUMERIC_OPERATOR(exponentiate, box_number(rt_power(a, b)))
NUMERIC_OPERATOR(bit_and, box_int32(wrap_double(a) & wrap_double(b)))
NUMERIC_OPERATOR(bit_or, box_int32(wrap_double(a) | wrap_double(b)))
NUMERIC_OPERATOR(bit_xor, box_int32(wrap_double(a) ^ wrap_double(b)))
NUMERIC_OPERATOR(shift_left, box_int32((int32_t)((uint32_t)wrap_double(a) << (wrap_double(b) & 31))))
NUMERIC_OPERATOR(shift_right, box_int32(wrap_double(a) >> (wrap_double(b) & 31)))
NUMERIC_OPERATOR(shift_right_unsigned, box_int((uint32_t)wrap_double(a) >> (wrap_double(b) & 31)))

Value rt_add(Value left, Value right) {
  if (is_int32(left) && is_int32(right)) return box_int((int64_t)(int32_t)left + (int32_t)right);
  if (is_number(left) && is_number(right)) return box_number(unbox_number(left) + unbox_number(right));
  left = to_primitive(left, ATOM(default));
  right = to_primitive(right, ATOM(default));
  if (!is_string(left) && !is_string(right)) return rt_add_numeric(left, right);
  left = rt_to_string(left);
  return rt_concat(left, rt_to_string(right));
}

Value rt_negate(Value value) { return box_number(-unbox_number(rt_to_numeric(value))); }
Value rt_bit_not(Value value) { return box_int32(~wrap_double(unbox_number(rt_to_numeric(value)))); }
Value rt_increment(Value numeric) { return rt_add(numeric, box_int32(1)); }
Value rt_decrement(Value numeric) { return rt_add(numeric, box_int32(-1)); }

// Negative, zero or positive; NaN if the two have no order.
static double compare(Value left, Value right) {
  left = to_primitive(left, ATOM(number));
  right = to_primitive(right, ATOM(number));
  if (is_string(left) && is_string(right)) return rt_compare_strings(left, right);
  double a = rt_to_number(left), b = rt_to_number(right);
  return a == b ? 0 : a - b;
}

#define COMPARISON(name, operator)                                                                                     \
  bool rt_##name(Value left, Value right) {                                                                            \
    if (is_number(left) && is_number(right)) return unbox_number(left) operator unbox_number(right);                   \
    return compare(left, right) operator 0;                                                                            \
  }

COMPARISON(less, <)
COMPARISON(less_or_equal, <=)
COMPARISON(greater, >)
COMPARISON(greater_or_equal, >=)

bool rt_strict_equal(Value left, Value right) {
  if (is_number(left)) return is_number(right) && unbox_number(left) == unbox_number(right);
  return left == right || (is_string(left) && is_string(right) && rt_strings_equal(left, right));
}

bool rt_same_value(Value left, Value right) {
  if (!is_number(left) || !is_number(right)) return rt_strict_equal(left, right);
  return bits_of_double(purify(unbox_number(left))) == bits_of_double(purify(unbox_number(right)));
}

bool rt_loose_equal(Value left, Value right) {
  if (is_nullish(left) || is_nullish(right)) return is_nullish(left) && is_nullish(right);
  if (is_object(left) != is_object(right))
    return rt_loose_equal(to_primitive(left, ATOM(default)), to_primitive(right, ATOM(default)));
  if (is_object(left) || is_symbol(left) || is_symbol(right)) return left == right;
  return compare(left, right) == 0;
}

bool rt_in(Value key, Value object) {
  if (!is_object(object))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot use 'in' operator to search for '%v' in %v", key, object);
  return object_has(object, rt_to_key(key));
}

bool rt_inherits_from(Value value, Value proto) {
  while (is_object(value)) {
    value = likely(!is_scripted(value)) ? shape_of(value)->proto : rt_get_prototype(value);
    if (value == proto) return true;
  }
  return false;
}

bool rt_instance_of(Value value, Value target) {
  if (!is_object(target)) rt_throw_error(ERROR_TYPE_TYPE, "Right-hand side of 'instanceof' is not an object");
  Value method = rt_get(target, SYMBOL(hasInstance), NULL);
  if (!is_nullish(method)) return rt_to_boolean(rt_call1(method, target, value));
  if (!is_callable(target)) rt_throw_error(ERROR_TYPE_TYPE, "Right-hand side of 'instanceof' is not callable");
  return rt_call2(HOOK(ordinaryHasInstance), UNDEFINED, target, value) == TRUE_VALUE;
}
