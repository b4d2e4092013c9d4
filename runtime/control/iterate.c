// The iteration protocol, with ways round it where nobody could tell: arrays, typed arrays and Latin-1 strings
// are indexed, and the built-in iterators are stepped directly.
#include "collection/table.h"
#include "control/coroutine.h"
#include "generated/intrinsics/control.h"
#include "object/array.h"
#include "object/original.h"
#include "object/ways.h"
#include "text/text.h"

#define ITERATORS_ARE_INTACT(proto)                                                                                    \
  (IS_ORIGINAL(BUILTIN(proto), ATOM(next)) && IS_ORIGINAL(BUILTIN(proto), ATOM(return)))

uint64_t array_iteration_checked_at;

bool rt_array_iteration_is_intact(void) {
  return STILL_HOLDS(array_iteration_checked_at, IS_ORIGINAL(BUILTIN(ArrayPrototype), SYMBOL(iterator)) &&
                                                     ITERATORS_ARE_INTACT(ArrayIteratorPrototype));
}

bool rt_iterates_by_index(Value iterable) {
  static Cache typed_site;
  if (is_string(iterable)) {
    return !(header_of(iterable)->flags & TEXT_WIDE) && IS_ORIGINAL(BUILTIN(StringPrototype), SYMBOL(iterator)) &&
           ITERATORS_ARE_INTACT(StringIteratorPrototype);
  }
  if (!is_typed_array(iterable)) return rt_iterates_plainly(iterable);
  return is_regular_view(iterable) && ITERATORS_ARE_INTACT(ArrayIteratorPrototype) &&
         rt_protect_receiver(&typed_site, iterable, SYMBOL(iterator),
                             original_property(BUILTIN(TypedArrayPrototype), SYMBOL(iterator))->value, false);
}

static int64_t indexed_length(Value source) {
  if (is_array(source)) return as_array(source)->length;
  if (is_string(source)) return as_string(source)->length;
  if (!is_regular_view(source))
    rt_throw_error(ERROR_TYPE_TYPE, "Cannot perform Array Iterator.prototype.next on a detached ArrayBuffer");
  return as_view(source)->length;
}

bool rt_iterates_plainly(Value iterable) { return has_shape(iterable, &array_shape) && rt_array_iteration_is_intact(); }

bool rt_spreads_as_it_is(Value value) {
  return rt_is_plain_array(value) && is_dense_array(value) && rt_array_iteration_is_intact();
}

bool rt_indexes_plainly(Value value, Value method, Value original) {
  return method == original && rt_iterates_plainly(value);
}

Value rt_iteration_source(Value iterable, bool plainly) {
  static Cache ways[COUNT_WAYS];
  if (plainly) return iterable;
  Value method = is_nullish(iterable) ? UNDEFINED : rt_get_by_way(iterable, SYMBOL(iterator), ways);
  if (method == HOOK(iteratorItself) && is_object(iterable)) return iterable;
  if (!is_callable(method)) throw_misused(MISUSE_ITERATE, iterable, __builtin_return_address(0));
  Value iterator = rt_call0(method, iterable);
  if (!is_object(iterator)) rt_throw_error(ERROR_TYPE_TYPE, "Result of the Symbol.iterator method is not an object");
  return iterator;
}

// The mark that stands for the method, or else the method.
INLINE Value mark_for(Value iterator, Value next) {
  switch (kind_of(iterator)) {
  case KIND_GENERATOR:
    return next == HOOK(generatorNext) ? STEPS_GENERATOR : next;
  case KIND_MAP_ITERATOR:
    return next == HOOK(mapIteratorNext) ? STEPS_TABLE : next;
  case KIND_SET_ITERATOR:
    return next == HOOK(setIteratorNext) ? STEPS_TABLE : next;
  case KIND_ARRAY_ITERATOR:
    return next == HOOK(arrayIteratorNext) ? STEPS_SEQUENCE : next;
  case KIND_STRING_ITERATOR:
    return next == HOOK(stringIteratorNext) ? STEPS_SEQUENCE : next;
  default:
    return next;
  }
}

Value rt_iteration_method(Value source, bool plainly) {
  static Cache next_ways[COUNT_WAYS], return_ways[COUNT_WAYS];
  if (plainly) return STEPS_BY_INDEX;
  Value next = rt_get_by_way(source, ATOM(next), next_ways), method = mark_for(source, next);
  return needs_closing(method) || rt_load_by_way(source, ATOM(return), return_ways) == UNDEFINED ? method : next;
}

bool result_is_done(Value result) {
  static Cache ways[COUNT_WAYS];
  if (!is_object(result)) rt_throw_error(ERROR_TYPE_TYPE, "Iterator result %v is not an object", result);
  Value done = read_field(result, ATOM(done), ways);
  return done == TRUE_VALUE || (done != FALSE_VALUE && rt_to_boolean(done));
}

static Value value_in(Value result) {
  static Cache ways[COUNT_WAYS];
  return read_field(result, ATOM(value), ways);
}

// The slots in stdlib/es/string/iterator.ts.
enum { STRING_TEXT, STRING_INDEX };

static Value step_string(Value iterator) {
  Value text = rt_slot(iterator, STRING_TEXT);
  uint32_t index = (uint32_t)rt_slot(iterator, STRING_INDEX), length = string_length(text);
  if (index == length) return HOLE;
  bool is_pair =
      rt_string_unit(text, index) >> 10 == 0x36 && index + 1 < length && string_unit(text, index + 1) >> 10 == 0x37;
  rt_set_slot(iterator, STRING_INDEX, box_int32(index + 1 + is_pair));
  return flat_substring(text, index, index + 1 + is_pair);
}

// The slots in stdlib/es/array/iterator.ts.
enum { ARRAY_SOURCE, ARRAY_INDEX, ARRAY_YIELDS };

static Value step_array(Value iterator) {
  Value source = rt_slot(iterator, ARRAY_SOURCE), index = rt_slot(iterator, ARRAY_INDEX);
  bool is_stored = is_int32(index) && is_dense_array(source) && (uint32_t)index < as_array(source)->length;
  Value element = is_stored ? dense_element(source, (uint32_t)index) : HOLE, yields = rt_slot(iterator, ARRAY_YIELDS);
  if (!is_stored && is_int32(index) && is_cell(source)) element = frozen_element(source, (uint32_t)index);
  if (unlikely(element == HOLE)) {
    Value result = rt_call0(HOOK(arrayIteratorNext), iterator);
    return result_is_done(result) ? HOLE : value_in(result);
  }
  rt_set_slot(iterator, ARRAY_INDEX, box_int((int64_t)(int32_t)index + 1));
  return yields == box_int32(YIELDS_VALUES) ? element
         : yields == box_int32(YIELDS_KEYS) ? index
                                            : new_entry(index, element);
}

INLINE Value step(Value source, Value method) {
  if (method == STEPS_GENERATOR) return rt_step_generator(source);
  if (method == STEPS_TABLE) return rt_step_table(source);
  if (method == STEPS_SEQUENCE)
    return kind_of(source) == KIND_STRING_ITERATOR ? step_string(source) : step_array(source);
  return rt_call0(method, source);
}

Value rt_iteration_result(Value result, Value method) {
  return is_cell(method) && result_is_done(result) ? HOLE : result;
}

INLINE Value stepped_value(Value result, Value method) {
  if (is_stepped_value(result, method)) return result;
  return value_in(method == STEPS_GENERATOR ? rt_item(result, 0) : result);
}

Value rt_iteration_step(Value source, Value method, int64_t position) {
  if (method == STEPS_BY_INDEX) return position < indexed_length(source) ? source : HOLE;
  return step(source, method);
}

Value rt_iteration_value(Value result, Value method, int64_t position) {
  return method == STEPS_BY_INDEX ? rt_get_element(result, box_int(position)) : stepped_value(result, method);
}

Value rt_step_value(Value iterator, Value next, Value end) {
  Value method = mark_for(iterator, next), result = rt_iteration_result(step(iterator, method), method);
  return result == HOLE ? end : stepped_value(result, method);
}

// Stops at a hole, which the prototypes may fill.
static int64_t append_elements(Value array, Value source) {
  uint32_t length = as_array(source)->length, count = 0;
  if (kind_of(source) == kind_of(array) && kind_of(source) != KIND_ARRAY_ANY) {
    rt_append_elements(array, source);
    return length;
  }
  rt_reserve_elements(array, (int64_t)as_array(array)->length + length);
  for (Value element; count < length && (element = dense_element(source, count)) != HOLE; count++) {
    Array *target = as_array(array);
    if (likely(kind_of(array) == KIND_ARRAY_ANY)) gc_store(&target->elements[target->length++], element);
    else rt_append(array, element);
  }
  return count;
}

int64_t rt_append_ahead(Value array, Value source, Value method) {
  if (method == STEPS_BY_INDEX) return is_dense_array(source) ? append_elements(array, source) : 0;
  if (method == STEPS_TABLE) {
    rt_reserve_elements(array, as_array(array)->length + table_steps_left(source));
    for (Value value; (value = rt_step_table(source)) != HOLE;) rt_append(array, value);
  }
  return 0;
}

void rt_iteration_close(Value source, Value method) {
  if (needs_closing(method)) rt_call1(HOOK(closeIterator), UNDEFINED, source);
}

void rt_iteration_abandon(Value source, Value method) {
  if (needs_closing(method)) rt_call1(HOOK(closeIteratorQuietly), UNDEFINED, source);
}
