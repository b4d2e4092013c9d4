// What fast versions see of the runtime, beyond ingot.h: guards, inline forms of generic ops, and exits.
#pragma once
#include "ingot.h"

// Guards.
INLINE bool has_code(Value value, const Code *code) {
  return has_kind(value, KIND_FUNCTION) && as_function(value)->code == code;
}

enum { REP_VALUE, REP_INT, REP_DOUBLE, REP_BOOL };

INLINE bool has_field(Value value, unsigned index, Value key, unsigned rep) {
  if (!is_cell(value)) return false;
  const Shape *shape = shape_of(value);
  uint64_t fields = rep == REP_INT      ? shape->int_fields
                    : rep == REP_DOUBLE ? shape->double_fields
                                        : ~(shape->int_fields | shape->double_fields);
  return (rep != REP_VALUE || (shape->keys && (index == 0 || index < shape->count))) && fields >> index & 1 &&
         shape->keys[index] == key;
}

COLD bool rt_claim_shape(Shape *typed, Value constructor);

INLINE bool owns_shape(Value constructor, Shape *typed) {
  return likely(typed->owner == constructor) || rt_claim_shape(typed, constructor);
}

COLD bool rt_protect_receiver(Cache *site, Value receiver, Value key, Value expected, bool is_getter);
COLD bool rt_has_no_negative_element(int64_t index);
extern Cache rt_minus_one_protector;

#define PROTECTS(protector, holder, key, ...)                                                                          \
  (likely(is_protected(protector)) || rt_protect_value(protector, holder, key, __VA_ARGS__))
#define ASSIGNABLE(protector, proto, key)                                                                              \
  (likely(is_protected(protector)) || rt_protect_assignable(protector, proto, key))
#define INHERITS(site, object, key, expected, is_getter)                                                               \
  (is_cell(object) && (likely(header_of(object)->shape == (site)->first.shape) ||                                      \
                       rt_protect_receiver(site, object, key, expected, is_getter)))

INLINE bool has_no_element(Value array, int64_t index) {
  if (!rt_is_plain_array(array) || index >= 0xffffffff) return false;
  return index >= 0 || (index == -1 && is_protected(&rt_minus_one_protector)) || rt_has_no_negative_element(index);
}

// Numbers.
INLINE bool is_exact(int64_t i) { return (uint64_t)(i + MAX_EXACT_INT) <= 2 * (uint64_t)MAX_EXACT_INT; }

INLINE bool product_is_int(int64_t a, int64_t b, bool keeps_sign) {
  int64_t product;
  return !__builtin_mul_overflow(a, b, &product) && is_exact(product) &&
         !(keeps_sign && unlikely(product == 0) && (a | b) < 0);
}

// A 32-bit division is much faster on many processors.
INLINE int64_t remainder_of(int64_t a, int64_t b) {
  return !__builtin_constant_p(b) && likely((uint64_t)(a | b) >> 32 == 0) ? (int64_t)((uint32_t)a % (uint32_t)b)
                                                                          : a % b;
}

INLINE bool remainder_is_int(int64_t a, int64_t b, bool keeps_sign) {
  return b != 0 && !(keeps_sign && unlikely(a < 0) && a % b == 0);
}

// A negative number within `band` of zero rounds to negative zero.
INLINE bool rounds_to_int(double d, double band) {
  return likely(bits_of_double(d) < bits_of_double(0x1p52)) || (d < 0 && d <= -band && d > -0x1p52);
}

INLINE int64_t floor_to_int(double d) { return (int64_t)d - ((double)(int64_t)d > d); }
INLINE int64_t round_to_int(double d) { return floor_to_int(d) + (d - (double)floor_to_int(d) >= 0.5); }

// Equal operands may be the two zeros, whose bits then say which is meant.
INLINE double min_of(double a, double b) {
  return likely(__builtin_islessgreater(a, b)) ? (a < b ? a : b)
         : a == b                              ? double_of_bits(bits_of_double(a) | bits_of_double(b))
                                               : __builtin_nan("");
}

INLINE double max_of(double a, double b) {
  return likely(__builtin_islessgreater(a, b)) ? (a > b ? a : b)
         : a == b                              ? double_of_bits(bits_of_double(a) & bits_of_double(b))
                                               : __builtin_nan("");
}

// Generic ops, with the common case inline. `mark` is the position mark for the call.
INLINE bool truthy(Value value) {
  if (is_boolean(value)) return value == TRUE_VALUE;
  if (!is_cell(value)) return is_number(value) && __builtin_fabs(unbox_number(value)) > 0;
  return kind_of(value) >= KIND_OBJECT || rt_to_boolean(value);
}

INLINE Value add_values(Value a, Value b) {
  if (is_int32(a & b)) return box_int((int64_t)(int32_t)a + (int32_t)b);
  return is_number(a) && is_number(b) ? box_double(unbox_number(a) + unbox_number(b)) : rt_add(a, b);
}

#define COMPARE(a, operator, b, generic)                                                                               \
  (likely(is_int32((a) & (b))) ? (int32_t)(a) operator(int32_t)(b) : generic(a, b))

INLINE bool strictly_equal(Value a, Value b) {
  if (is_int32(a & b) || (!is_number(a) && (a == b || !is_cell(a) || kind_of(a) >= KIND_OBJECT))) return a == b;
  return rt_strict_equal(a, b);
}

INLINE bool is_canonical(Value value) { return !is_string(value) || header_of(value)->flags & TEXT_ATOM; }
bool rt_equals_atom(Value text, Value atom) __attribute__((pure));

#define OTHERWISE(call, mark)                                                                                          \
  ({                                                                                                                   \
    Value result_ = call;                                                                                              \
    mark result_;                                                                                                      \
  })
#define IS_INLINE_HIT(object, site) likely(is_cell(object) && header_of(object)->shape == (site)->inline_shape)
#define INLINE_FIELD(object, site) as_object(object)->fields[(site)->first.index]
#define IS_CONSTANT_HIT(object, site) likely(is_cell(object) && header_of(object)->shape == (site)->first.shape && (site)->first.access == ACCESS_CONSTANT)
#define ACCESS_CONSTANT 5

// A read has two caches, for the first two shapes that it meets. The second function gives the hole where
// the read would run code or throw.
Value rt_get_from_pair(Value object, Value key, Cache *sites), rt_load_from_pair(Value object, Value key, Cache *sites);
#define CACHED_CONSTANT(object, site) (site)->first.value
#define READ_CACHED(hit, read, object, sites, otherwise) \
  (hit(object, sites) ? read(object, sites) : hit(object, sites + 1) ? read(object, sites + 1) : otherwise)
#define GET(object, key, sites, mark) READ_CACHED(IS_INLINE_HIT, INLINE_FIELD, object, sites, OTHERWISE(rt_get_from_pair(object, key, sites), mark))
#define GET_METHOD(object, key, sites, mark) READ_CACHED(IS_CONSTANT_HIT, CACHED_CONSTANT, object, sites, OTHERWISE(rt_get_from_pair(object, key, sites), mark))
#define PRESENT(value) ({ Value present_ = value; if (present_ == HOLE) __builtin_unreachable(); present_; })
#define KNOWN_FIELD(object, site) PRESENT(INLINE_FIELD(object, site))
#define KNOWN_CONSTANT(object, site) PRESENT(CACHED_CONSTANT(object, site))
#define LOAD(object, key, sites) READ_CACHED(IS_INLINE_HIT, KNOWN_FIELD, object, sites, rt_load_from_pair(object, key, sites))
#define LOAD_METHOD(object, key, sites) READ_CACHED(IS_CONSTANT_HIT, KNOWN_CONSTANT, object, sites, rt_load_from_pair(object, key, sites))
// For a property that may well be missing.
#define LOAD_OPTIONAL(object, key, sites) READ_CACHED(IS_CONSTANT_HIT, KNOWN_CONSTANT, object, sites, LOAD(object, key, sites))
#define GET_OPTIONAL(object, key, sites, mark) READ_CACHED(IS_CONSTANT_HIT, CACHED_CONSTANT, object, sites, GET(object, key, sites, mark))
#define SET(generic, object, key, value, site, mark)                                                                   \
  if (IS_INLINE_HIT(object, site)) {                                                                                   \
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

// Allocation and arrays.
INLINE Value allocate_cell(unsigned words, uint64_t header) {
  Header *cell = gc_allocate_small(words * sizeof(Value));
  cell->word = header;
  return (Value)cell;
}

// The array and its storage are one allocation, so that no collection comes between them.
INLINE Value allocate_array(unsigned kind, unsigned count) {
  Array *array = gc_allocate_small(sizeof(Array) + (count + 1) * sizeof(Value));
  Storage *storage = (Storage *)(array + 1);
  storage->header.word = HEADER(count, kind == KIND_ARRAY_ANY ? KIND_VALUES : KIND_BYTES);
  *array = (Array){{HEADER(&array_shape, kind)}, 0, storage->items, count, count};
  return (Value)array;
}

// Where the next element goes.
INLINE Value *extend_array(Value object) {
  Array *array = as_array(object);
  uint32_t length = array->length;
  if (unlikely(length == array->capacity)) rt_reserve_elements(object, (int64_t)length + 1);
  array->length = length + 1;
  return &array->elements[length];
}

INLINE void shrink_array(Value object, unsigned kind) {
  uint32_t length = --as_array(object)->length;
  if (kind == KIND_ARRAY_ANY) as_array(object)->elements[length] = 0;
}

// A fast version promises its callers an unboxed result. If it has exited and the result does not fit, it
// returns one of these marks, and leaves the result in `rt_odd_result`.
#define ODD_INT INT64_MIN
#define ODD_DOUBLE_BITS 0x7ff8dead0000beef
#define ODD_BOOL 2
extern Value rt_odd_result;
int64_t rt_result_as_int(Value result), rt_result_as_bool(Value result);
double rt_result_as_double(Value result);

INLINE bool is_odd_int(int64_t result) { return result == ODD_INT; }
INLINE bool is_odd_double(double result) {
  return unlikely(result != result) && bits_of_double(result) == ODD_DOUBLE_BITS;
}
INLINE bool is_odd_bool(int64_t result) { return result == ODD_BOOL; }

// An exit puts the raw words that generic code needs here, and `program` says what to make of them. See
// control/exit.c. A function's exit gives its result; a loop's gives the entry to go on from.
extern volatile uint64_t rt_exit_words[];
COLD Value rt_exit_function(const uint16_t *program);
int rt_exit_loop(const uint16_t *program, Value *frame);

// A function with a loop that the C compiler can vectorize has a second copy, for wider vectors.
#if defined(__x86_64__) && !defined(__AVX2__)
#define WIDE_VECTORS __attribute__((target("avx2")))
#define HAS_WIDE_VECTORS() rt_has_wide_vectors()
#else
#define WIDE_VECTORS
#define HAS_WIDE_VECTORS() false
#endif
bool rt_has_wide_vectors(void);

// For typed arrays of 8-bit and 16-bit integers.
int64_t rt_sum_elements(unsigned kind, const void *data, int64_t from, int64_t to) __attribute__((pure));

// What `--stats` counts, and `--fail-guards` does.
typedef struct ExitCounter {
  const char *reason, *path;
  uint32_t line;
  uint64_t count;
  struct ExitCounter *next;
} ExitCounter;

COLD void rt_count_exit(ExitCounter *counter);
extern uint64_t rt_guards_until_failure;

INLINE bool guard_is_due_to_fail(uint64_t period) { return ++rt_guards_until_failure % period == 0; }
