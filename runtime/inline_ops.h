// The generic ops for hot code, with their common cases inline. `mark` is the position mark for a call.
#pragma once
#include "ingot.h"

INLINE bool truthy(Value value) {
  if (is_boolean(value)) return value == TRUE_VALUE;
  if (!is_cell(value)) return is_number(value) && __builtin_fabs(unbox_number(value)) > 0;
  return kind_of(value) >= KIND_OBJECT || rt_to_boolean(value);
}

// `whole` is the result for the int32s `a` and `b` where `fits` holds.
#define INT32_PATH(name, fits, whole, otherwise)                                                                       \
  INLINE Value inline_##name(Value left, Value right) {                                                                \
    int64_t a = (int32_t)left, b = (int32_t)right;                                                                     \
    if (likely(is_int32(left & right) && (fits))) return whole;                                                        \
    return otherwise;                                                                                                  \
  }
#define ARITHMETIC(name, fits, operator)                                                                               \
  INT32_PATH(name, fits, box_int(a operator b),                                                                        \
             is_number(left) && is_number(right) ? box_double(unbox_number(left) operator unbox_number(right))         \
                                                 : rt_##name(left, right))
#define INT32_ONLY(name, fits, whole) INT32_PATH(name, fits, whole, rt_##name(left, right))

ARITHMETIC(add, true, +)
ARITHMETIC(subtract, true, -)
ARITHMETIC(multiply, a *b != 0 || (a | b) >= 0, *)
ARITHMETIC(divide, false, /)
INT32_ONLY(modulo, a >= 0 && b > 0, box_int32((uint32_t)a % (uint32_t)b))
INT32_ONLY(bit_and, true, box_int32(a &b))
INT32_ONLY(bit_or, true, box_int32(a | b))
INT32_ONLY(bit_xor, true, box_int32(a ^ b))
INT32_ONLY(shift_left, true, box_int32((uint32_t)a << (b & 31)))
INT32_ONLY(shift_right, true, box_int32(a >> (b & 31)))
INT32_ONLY(shift_right_unsigned, true, box_int((uint32_t)a >> (b & 31)))

INLINE Value inline_step(Value value, int by, Value (*generic)(Value)) {
  return likely(is_int32(value)) ? box_int((int64_t)(int32_t)value + by) : generic(value);
}

// Most strings that are compared differ in their first character.
int64_t rt_compare_strings(Value left, Value right);
INLINE int64_t compare_strings(Value left, Value right) {
  const String *a = as_string(left), *b = as_string(right);
  if (likely(a->chars && b->chars && a->length && b->length)) {
    int64_t order = (int64_t)string_unit(left, 0) - string_unit(right, 0);
    if (order != 0 || (a->length | b->length) == 1) return order;
  }
  return rt_compare_strings(left, right);
}

// 1 or 0; or -1 if the chain has an object whose prototype only code can tell.
INLINE int inherits_from(Value value, Value proto) {
  if (!is_object(value)) return 0;
  for (; value != NULL_VALUE; value = shape_of(value)->proto) {
    if (unlikely(has_kind_between(value, KIND_CALLABLE_PROXY, KIND_SCRIPTED))) return -1;
    if (shape_of(value)->proto == proto) return 1;
  }
  return 0;
}

#define COMPARE(a, operator, b, generic)                                                                               \
  (likely(is_int32((a) & (b))) ? (int32_t)(a) operator(int32_t)(b) : generic(a, b))

INLINE bool strictly_equal(Value a, Value b) {
  if (is_int32(a & b) || (!is_number(a) && (a == b || !is_cell(a) || kind_of(a) >= KIND_OBJECT))) return a == b;
  return rt_strict_equal(a, b);
}

INLINE bool equals_int(Value value, int64_t integer) {
  return likely(is_int32(value)) ? (int32_t)value == integer : is_number(value) && unbox_double(value) == integer;
}

// Spelled so that the C compiler makes one branch of this test and of the unboxing that follows it.
INLINE bool is_int32_or_double(Value value) { return is_int32(value) || likely(value / DOUBLE_OFFSET != 0); }

// One comparison covers the kind and the flag.
INLINE bool is_canonical(Value value) {
  return unlikely(!is_cell(value)) || ((header_of(value)->word >> 32) & (0xff | TEXT_ATOM << 8)) != KIND_STRING;
}
bool rt_equals_atom(Value text, Value atom) __attribute__((pure));

#define OTHERWISE(call, mark)                                                                                          \
  ({                                                                                                                   \
    Value result_ = call;                                                                                              \
    mark result_;                                                                                                      \
  })
// No shape lies at this address, so no cache has it.
#define NO_SHAPE 1
INLINE uint32_t cached_shape_of(Value value) { return likely(is_cell(value)) ? header_of(value)->shape : NO_SHAPE; }

#define IS_INLINE_HIT(id, site) likely((uint32_t)(id) == (site)->inline_shape)
#define INLINE_FIELD(object, site) as_object(object)->fields[(site)->first.index]
#define IS_CONSTANT_HIT(id, site)                                                                                      \
  likely((uint32_t)(id) == (site)->first.shape && (site)->first.access == ACCESS_CONSTANT)
#define ACCESS_CONSTANT 5

// For any other key, this is false at compile time.
INLINE bool reads_length(Value object, Value key) {
  bool is_length = key == ATOM(length);
  return __builtin_constant_p(is_length) && is_length && (is_array(object) || is_string(object));
}
INLINE Value length_in(Value object) {
  return box_int(is_string(object) ? as_string(object)->length : as_array(object)->length);
}

// A read has two caches, for the first two shapes that it meets. The second function gives the hole where
// the read would run code or throw.
Value rt_get_from_pair(Value object, Value key, Cache *sites), rt_load_from_pair(Value object, Value key, Cache *sites);
#define CACHED_CONSTANT(object, site) (site)->first.value
#define READ_CACHED(hit, read, object, id, sites, otherwise)                                                           \
  (hit(id, sites) ? read(object, sites) : hit(id, sites + 1) ? read(object, sites + 1) : otherwise)
#define GET(object, key, sites, mark)                                                                                  \
  (reads_length(object, key) ? length_in(object)                                                                       \
                             : READ_CACHED(IS_INLINE_HIT, INLINE_FIELD, object, cached_shape_of(object), sites,        \
                                           OTHERWISE(rt_get_from_pair(object, key, sites), mark)))
#define GET_METHOD(object, key, sites, mark)                                                                           \
  READ_CACHED(IS_CONSTANT_HIT, CACHED_CONSTANT, object, cached_shape_of(object), sites,                                \
              OTHERWISE(rt_get_from_pair(object, key, sites), mark))
#define PRESENT(value)                                                                                                 \
  ({                                                                                                                   \
    Value present_ = value;                                                                                            \
    if (present_ == HOLE) __builtin_unreachable();                                                                     \
    present_;                                                                                                          \
  })
#define KNOWN_FIELD(object, site) PRESENT(INLINE_FIELD(object, site))
#define KNOWN_CONSTANT(object, site) PRESENT(CACHED_CONSTANT(object, site))
#define LOAD(object, id, key, sites)                                                                                   \
  (reads_length(object, key)                                                                                           \
       ? length_in(object)                                                                                             \
       : READ_CACHED(IS_INLINE_HIT, KNOWN_FIELD, object, id, sites, rt_load_from_pair(object, key, sites)))
#define LOAD_METHOD(object, id, key, sites)                                                                            \
  READ_CACHED(IS_CONSTANT_HIT, KNOWN_CONSTANT, object, id, sites, rt_load_from_pair(object, key, sites))
// For a property that may well be missing.
#define LOAD_OPTIONAL(object, id, key, sites)                                                                          \
  READ_CACHED(IS_CONSTANT_HIT, KNOWN_CONSTANT, object, id, sites, LOAD(object, id, key, sites))
#define GET_OPTIONAL(object, key, sites, mark)                                                                         \
  READ_CACHED(IS_CONSTANT_HIT, CACHED_CONSTANT, object, cached_shape_of(object), sites, GET(object, key, sites, mark))
#define SET(generic, object, key, value, site, mark)                                                                   \
  if (IS_INLINE_HIT(cached_shape_of(object), site)) {                                                                  \
    gc_store(&as_object(object)->fields[(site)->first.index], value);                                                  \
  } else {                                                                                                             \
    generic(object, key, value, site);                                                                                 \
    mark                                                                                                               \
  }

INLINE Value quick_element(Value array, Value key) {
  bool is_there = is_int32(key) && is_dense_array(array) && (uint64_t)(int32_t)key < as_array(array)->length;
  return likely(is_there) ? dense_element(array, (int32_t)key) : HOLE;
}

#define GET_ELEMENT(array, key, mark)                                                                                  \
  ({                                                                                                                   \
    Value element_ = quick_element(array, key);                                                                        \
    likely(element_ != HOLE) ? element_ : OTHERWISE(rt_get_element(array, key), mark);                                 \
  })

// Stands in for the entry of what is no function.
Entry rt_call_refused;
INLINE Entry *entry_of(Value callee) {
  return likely(is_callable(callee)) ? as_function(callee)->code->call : rt_call_refused;
}

// The hole where the read would run code or throw.
Value rt_load_element(Value object, Value key);
INLINE Value load_element(Value object, Value key) {
  Value element = quick_element(object, key);
  return likely(element != HOLE) ? element : rt_load_element(object, key);
}

INLINE bool quick_set_element(Value array, Value key, Value value) {
  if (!is_int32(key) || !is_dense_array(array) || (uint64_t)(int32_t)key >= as_array(array)->length) return false;
  Value *slot = &as_array(array)->elements[(int32_t)key];
  if (kind_of(array) == KIND_ARRAY_ANY && *slot != HOLE) gc_store(slot, value);
  else if (kind_of(array) == KIND_ARRAY_INT && is_int32(value)) *slot = (int64_t)(int32_t)value;
  else return false;
  return true;
}
