// What fast versions see of the runtime, beyond ingot.h: guards, allocation and exits.
#pragma once
#include "ways.h"

// Guards.
INLINE bool has_code(Value value, const Code *code) {
  return has_kind(value, KIND_FUNCTION) && as_function(value)->code == code;
}

enum { REP_VALUE, REP_INT, REP_DOUBLE, REP_BOOL };

// A key that the compiler names is a static cell, so its offset leaves room for a representation in 32 bits.
#define KNOWN_FIELD_COUNT (sizeof((Shape *)0)->known_fields / sizeof(uint32_t))
bool rt_has_field(Shape *shape, unsigned index, Value key, unsigned rep);

INLINE bool has_field(Value value, unsigned index, Value key, unsigned rep) {
  if (unlikely(!is_cell(value))) return false;
  Shape *shape = shape_of(value);
  if (index < KNOWN_FIELD_COUNT && likely(shape->known_fields[index] == IMAGE_OFFSET(key) + rep)) return true;
  return rt_has_field(shape, index, key, rep);
}

// Gives a constructor's typed shape to this closure and its prototype, unless another has it already.
COLD bool rt_claim_shape(Shape *typed, Value constructor);

INLINE bool owns_shape(Value constructor, Shape *typed) {
  return likely(typed->owner == constructor) || rt_claim_shape(typed, constructor);
}

// What the shape's objects inherit from, even if none has been made yet. 0 before the constructor is defined.
COLD Value rt_prototype_for(Shape *typed, Value constructor);

COLD bool rt_protect_setter(Cache *protector, Value holder, Value key, Value expected);
COLD bool rt_has_no_negative_element(int64_t index);
extern Cache rt_minus_one_protector;

#define PROTECTS(protector, holder, key, ...)                                                                          \
  (likely(is_protected(protector)) || rt_protect_value(protector, holder, key, __VA_ARGS__))
#define PROTECTS_GETTER(protector, holder, key, getter)                                                                \
  (likely(is_protected(protector)) || rt_protect_getter(protector, holder, key, getter))
#define PROTECTS_SETTER(protector, holder, key, setter)                                                                \
  (likely(is_protected(protector)) || rt_protect_setter(protector, holder, key, setter))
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
// Scaled by this, an integer overflows just where it leaves the exact range. That test needs no wide constant.
#define EXACT_SCALE ((int64_t)1 << 10)

INLINE bool is_exact(int64_t i) {
#if defined(__x86_64__)
  int64_t scaled;
  return !__builtin_mul_overflow(i, EXACT_SCALE, &scaled);
#else
  return (int64_t)((uint64_t)i * EXACT_SCALE) >> 10 == i;
#endif
}

INLINE bool product_is_int(int64_t a, int64_t b, bool keeps_sign) {
  int64_t scaled;
  return likely(!__builtin_mul_overflow((int64_t)((uint64_t)a * EXACT_SCALE), b, &scaled)) &&
         !(keeps_sign && unlikely(scaled == 0) && (a | b) < 0);
}

// A 32-bit division is much faster on many processors.
INLINE int64_t remainder_of(int64_t a, int64_t b) {
  return !__builtin_constant_p(b) && likely((uint64_t)(a | b) >> 32 == 0) ? (int64_t)((uint32_t)a % (uint32_t)b)
                                                                          : a % b;
}

INLINE bool remainder_is_int(int64_t a, int64_t b, bool keeps_sign) {
  return b != 0 && !(keeps_sign && unlikely(a < 0) && a % b == 0);
}

INLINE double double_remainder(double a, double b) {
  bool are_whole =
      __builtin_fabs(a) < 0x1p63 && b >= 1 && b < 0x1p63 && (double)(int64_t)a == a && (double)(int64_t)b == b;
  return likely(are_whole) ? __builtin_copysign((double)((int64_t)a % (int64_t)b), a) : rt_remainder(a, b);
}

// A negative number within `band` of zero rounds to negative zero.
INLINE bool rounds_to_int(double d, double band, bool keeps_sign) {
  if (!keeps_sign) return __builtin_fabs(d) < 0x1p52;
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
  storage->header.word = STORAGE_HEADER(count, kind == KIND_ARRAY_ANY ? KIND_VALUES : KIND_BYTES);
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

// `new Array(count).fill(x)`, where `word` is x as an element of that kind.
Value rt_new_filled_array(unsigned kind, int64_t count, Value word);

void rt_append_holes(Value boxed_array, int64_t count);

// Makes room for what a loop is about to append, if the value is a dense array.
void rt_expect_elements(Value value, int64_t count);

INLINE double number_element(Value array, int64_t index) {
  Value word = as_array(array)->elements[index];
  unsigned kind = kind_of(array);
  return kind == KIND_ARRAY_DOUBLE ? double_of_bits(word) : kind == KIND_ARRAY_INT ? (int64_t)word : unbox_number(word);
}

INLINE void store_number(Value object, int64_t index, double number) {
  Array *array = as_array(object);
  if (unlikely(index == array->length)) rt_append(object, box_number(number));
  else if (array->header.kind == KIND_ARRAY_DOUBLE) array->elements[index] = bits_of_double(number);
  else if (array->header.kind == KIND_ARRAY_ANY) array->elements[index] = box_number(number);
  else if (likely(double_is_int(number))) array->elements[index] = (int64_t)number;
  else rt_put_element(object, index, box_double(number));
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

INLINE bool is_odd_int(int64_t result) { return __builtin_sub_overflow(result, 1, &result); }
INLINE bool is_odd_double(double result) {
  return unlikely(result != result) && bits_of_double(result) == ODD_DOUBLE_BITS;
}
INLINE bool is_odd_bool(int64_t result) { return result == ODD_BOOL; }

// An exit puts the raw words that generic code needs here, and `program` says what to make of them. See
// control/exit.c. A function's exit gives its result; a loop's gives the entry to go on from.
extern volatile uint64_t rt_exit_words[];
COLD Value rt_exit_function(const uint16_t *program, Backoff *backoff);
// `backoff` is NULL where the loop has simply ended.
int rt_exit_loop(const uint16_t *program, Value *frame, Backoff *backoff);

// A function with a loop that the C compiler can vectorize has a second copy, for wider vectors.
#if defined(__x86_64__) && !defined(__AVX2__)
#define WIDE_VECTORS __attribute__((target("avx2")))
#define HAS_WIDE_VECTORS() __builtin_cpu_supports("avx2")
#else
#define WIDE_VECTORS
#define HAS_WIDE_VECTORS() false
#endif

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

COLD bool guard_is_due_to_fail(void);
