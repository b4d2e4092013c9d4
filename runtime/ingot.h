// What all of the runtime shares: the generic form of each op, and the helpers that are inlined.
#pragma once
#include "heap/heap.h"

// Conversions and operators.
bool rt_to_boolean(Value value) __attribute__((pure));
double rt_to_number(Value value);
Value rt_to_numeric(Value value), rt_to_string(Value value), rt_to_key(Value value);
Value rt_type_of(Value value) __attribute__((pure));
Value rt_negate(Value value), rt_bit_not(Value value), rt_increment(Value numeric), rt_decrement(Value numeric);
typedef Value Operator(Value left, Value right);
Operator rt_add, rt_add_numeric, rt_subtract, rt_multiply, rt_divide, rt_modulo, rt_exponentiate, rt_bit_and, rt_bit_or,
    rt_bit_xor, rt_shift_left, rt_shift_right, rt_shift_right_unsigned, rt_concat;
typedef bool Relation(Value left, Value right);
Relation rt_less, rt_less_or_equal, rt_greater, rt_greater_or_equal, rt_strict_equal, rt_loose_equal, rt_same_value,
    rt_in, rt_instance_of, rt_strings_equal;
double rt_remainder(double a, double b) __attribute__((const));
double rt_power(double base, double exponent) __attribute__((const));

// Properties. A cache belongs to one site, and so to one key; it is NULL where the key varies.
typedef struct CacheEntry {
  uint32_t shape;
  uint16_t access, index;
  Value value;
} CacheEntry;

typedef struct Cache {
  uint32_t inline_shape; // `first.shape`, if that entry is a boxed inline field
  uint8_t list;          // which list of object/cache.c it is on
  uint8_t misses;        // wraps around
  CacheEntry first;
  struct Cache *next;
} Cache;

Value rt_get(Value object, Value key, Cache *site);
Value rt_get_global(Value key, Cache *site);
typedef void Setter(Value object, Value key, Value value, Cache *site);
Setter rt_set, rt_define;
bool rt_has_private(Value object, Value name);
void rt_define_data(Value object, Value key, Value value, int64_t attrs);
Value rt_get_element(Value object, Value key);
// These give the hole where the read would run code or throw.
Value rt_load(Value object, Value key, Cache *site), rt_load_element(Value object, Value key);
typedef void ElementSetter(Value object, Value key, Value value);
ElementSetter rt_set_element, rt_set_element_sloppy, rt_define_element;
Value rt_new_object(Shape *shape, const Value *values);

// A protector is a cache that stays filled while a lookup from a watched object gives what was expected.
INLINE bool is_protected(const Cache *protector) { return protector->first.value != 0; }
COLD bool rt_protect_value(Cache *protector, Value holder, Value key, Value expected, const Code *expected_code);
COLD bool rt_protect_getter(Cache *protector, Value holder, Value key, Value expected);
COLD bool rt_protect_assignable(Cache *protector, Value proto, Value key);
bool rt_protect_receiver(Cache *site, Value receiver, Value key, Value expected, bool is_getter);
// Gives a constructor's typed shape to this closure and its prototype, unless another has it already.
COLD bool rt_claim_shape(Shape *typed, Value constructor);

// Internal slots and storages.
Value rt_new_values(int64_t count, Value filler), rt_copy_values(Value source, int64_t count),
    rt_new_bytes(int64_t count);
Value rt_new_env(int count, Value parent);
INLINE Value rt_slot(Value object, int64_t index) { return as_object(object)->fields[1 + index]; }
INLINE void rt_set_slot(Value object, int64_t index, Value value) {
  gc_store(&as_object(object)->fields[1 + index], value);
}
INLINE Value rt_item(Value storage, int64_t index) { return as_storage(storage)->items[index]; }
INLINE void rt_set_item(Value storage, int64_t index, Value value) {
  gc_store(&as_storage(storage)->items[index], value);
}

INLINE Value rt_new_pair(Value first, Value second) {
  Value pair = rt_new_values(2, first);
  as_storage(pair)->items[1] = second;
  return pair;
}

// Arrays.
// True while no prototype of an array with `array_shape` can have an element.
extern bool array_chain_is_clean;
Value rt_new_array(int64_t kind, int count, const Value *items);
void rt_append(Value array, Value value), rt_put_element(Value array, int64_t index, Value value);
void rt_reserve_elements(Value array, int64_t count), rt_widen_elements(Value array, int64_t kind);

INLINE Value new_empty_array(unsigned kind) {
  Array *array = gc_allocate_small(sizeof(Array));
  *array = (Array){{HEADER(&array_shape, kind)}, 0, NULL, 0, 0};
  return (Value)array;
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

// The hole where there is no element.
INLINE Value dense_element(Value array, int64_t index) {
  Value word = as_array(array)->elements[index];
  return kind_of(array) == KIND_ARRAY_ANY   ? word
         : kind_of(array) == KIND_ARRAY_INT ? box_int(word)
                                            : box_double(double_of_bits(word));
}

// A dense array with no property of its own, no subclass, and nothing to find behind its holes.
INLINE bool rt_is_plain_array(Value value) { return has_shape(value, &array_shape) && array_chain_is_clean; }

// Typed arrays.
int64_t rt_irregular_view_length(Value view) __attribute__((pure));
Value rt_get_typed_element(Value view, int64_t index);
void rt_set_typed_element(Value view, int64_t index, Value value);

INLINE bool is_regular_view(Value view) { return !((ArrayBuffer *)as_view(view)->buffer)->irregular; }

INLINE int64_t view_length(Value view) {
  return unlikely(!is_regular_view(view)) ? rt_irregular_view_length(view) : as_view(view)->length;
}

uint8_t rt_clamp_to_byte(double number) __attribute__((const));

// Strings.
// Joins the strings, with one allocation if the result is short.
Value rt_concat_all(int count, const Value *strings);
void rt_flatten_rope(Value text);

INLINE void flatten(Value text) {
  if (unlikely(!as_string(text)->chars)) rt_flatten_rope(text);
}

INLINE unsigned string_unit(Value flat, int64_t index) {
  const void *chars = as_string(flat)->chars;
  return header_of(flat)->flags & TEXT_WIDE ? ((const uint16_t *)chars)[index] : ((const uint8_t *)chars)[index];
}

INLINE int64_t rt_string_unit(Value text, int64_t index) {
  flatten(text);
  return string_unit(text, index);
}

// The Latin-1 characters that have been asked for as strings.
extern Value single_units[256];
Value rt_string_from_unit(int64_t unit);

INLINE Value unit_string(int64_t unit) {
  return likely(unit < 256 && single_units[unit]) ? single_units[unit] : rt_string_from_unit(unit);
}

// Functions.
extern const Value *rt_arguments;
extern Value rt_new_target;
Entry rt_construct_ordinary, rt_call_class;
Value rt_prototype_property(Value constructor);
Value rt_new_closure(const Code *code, Value env);
Value rt_call0(Value callee, Value self), rt_call1(Value callee, Value self, Value a0);
Value rt_call2(Value callee, Value self, Value a0, Value a1),
    rt_call3(Value callee, Value self, Value a0, Value a1, Value a2);
Value rt_call(Value callee, Value self, int argc, const Value *argv);
Value rt_construct(Value callee, Value new_target, int argc, const Value *argv);
Value rt_rest_arguments(int from, int argc, Value a0, Value a1, Value a2, const Value *more);
Value rt_create_this(Value new_target), rt_finish_instance(Value object, Value constructor), rt_coerce_this(Value self);

INLINE Value new_closure(const Code *code, Value env) {
  Function *closure = gc_allocate_small(sizeof(Function));
  *closure = (Function){{HEADER(&function_shapes[code->flags / CODE_FLAG_GENERATOR & 3], KIND_FUNCTION)}, 0, code, env};
  return (Value)closure;
}

// Exceptions. In a message, %v describes a value without running user code, and %s is a C string.
extern Value rt_exception;
extern uintptr_t rt_stack_limit;
NORETURN void rt_throw(Value exception), rt_throw_error(int type, const char *format, ...);
NORETURN void rt_throw_stack_overflow(void);
NORETURN void rt_throw_uninitialized(Value name);

#define CHECK_STACK()                                                                                                  \
  if (unlikely((uintptr_t)__builtin_frame_address(0) < rt_stack_limit)) rt_throw_stack_overflow()

// A resumable function works in a frame of slots, and can start at any of its numbered entries.
typedef Value Resumable(Value *frame, int entry);

// The first slots of a frame. Only a function with handlers uses the first, and only a coroutine the rest.
enum { FRAME_HANDLER, FRAME_NEXT_ENTRY, FRAME_SUSPENSION, FRAME_SENT, FRAME_RESUMPTION };

typedef struct ResumableCode {
  Resumable *body;
  uint32_t frame_size;
  bool has_handlers;
} ResumableCode;

// Runs `body`, and runs it again at the entry in FRAME_HANDLER after each throw, unless that is 0.
Value rt_run_guarded(Resumable *body, Value *frame, int entry);
Value rt_new_coroutine(const ResumableCode *code, const Value *frame);

INLINE Value run_resumable(const ResumableCode *code, Value *frame, int entry) {
  return code->has_handlers ? rt_run_guarded(code->body, frame, entry) : code->body(frame, entry);
}

// Where a function's exits come so thick that they cost more than its fast code saves, its entry and its
// loops stay generic for a while.
typedef struct Backoff {
  uint32_t exits, wait;
  double since;
} Backoff;

#include "builtins.h"
