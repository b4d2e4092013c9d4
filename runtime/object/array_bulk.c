// Copying, filling, searching and joining the elements of dense arrays.
#include "number/decimal.h"
#include "object/array.h"
#include "text/text.h"
#include <string.h>

// The target's kind must be able to hold the values.
static void copy_elements(Array *target, uint32_t to, Value source, uint32_t from, uint32_t count) {
  if (count == 0) return;
  unsigned kind = target->header.kind;
  if (kind == kind_of(source)) {
    memmove(target->elements + to, as_array(source)->elements + from, count * sizeof(Value));
  } else {
    for (uint32_t i = 0; i < count; i++) target->elements[to + i] = element_word(kind, dense_element(source, from + i));
  }
  note_elements_written(target, to, count);
}

Value rt_slice_elements(Value array, int64_t from, int64_t to) {
  Array *copy = as_array(array_allocate(kind_of(array), to - from));
  copy_elements(copy, 0, array, from, to - from);
  copy->length = to - from;
  return (Value)copy;
}

void rt_append_elements(Value target, Value source) {
  uint32_t length = as_array(target)->length, count = as_array(source)->length;
  if (count == 0) return;
  rt_widen_elements(target, kind_of(source));
  rt_reserve_elements(target, (int64_t)length + count);
  copy_elements(as_array(target), length, source, 0, count);
  as_array(target)->length += count;
}

// A list of arguments is boxed whatever it holds, so its values decide the kind.
void rt_splice_elements(Value array, int64_t start, int64_t count, Value list) {
  uint32_t added = as_array(list)->length;
  for (uint32_t i = 0; i < added && kind_of(array) < kind_of(list); i++)
    rt_widen_elements(array, kind_for(dense_element(list, i)));
  array_make_gap(as_array(array), start, count, added);
  copy_elements(as_array(array), start, list, 0, added);
}

// Most queues are nearly empty, and moving so few words costs less than a call of memmove.
#define SHORT_QUEUE 4

INLINE void shift_short_queue(Array *array) {
  Value *elements = array->elements;
  uint32_t length = --array->length;
  for (uint32_t i = 0; i < SHORT_QUEUE - 1 && i < length; i++) {
    if (array->header.kind == KIND_ARRAY_ANY) gc_store(&elements[i], elements[i + 1]);
    else elements[i] = elements[i + 1];
  }
  elements[length] = 0;
}

Value rt_shift_element(Value array) {
  Value first = dense_element(array, 0);
  if (as_array(array)->length <= SHORT_QUEUE) shift_short_queue(as_array(array));
  else array_drop_front(as_array(array), 1);
  return first == HOLE ? UNDEFINED : first;
}

void rt_fill_elements(Value object, Value value, int64_t from, int64_t to) {
  Array *array = as_array(object);
  if (from >= to) return;
  if (to - from == array->length && array->header.kind == KIND_ARRAY_ANY && is_number(value)) {
    array->header.kind = kind_for(value);
    storage_of_elements(array->elements)->header.kind = KIND_BYTES;
  }
  rt_widen_elements(object, kind_for(value));
  fill_words(array->elements + from, to - from, element_word(array->header.kind, value));
  if (gc_is_tracked(value)) note_elements_written(array, from, to - from);
}

Value rt_new_filled_array(unsigned kind, int64_t count, Value word) {
  if (count == 0) return new_empty_array(kind);
  Storage *storage = gc_allocate((count + 1) * sizeof(Value));
  storage->header.word = STORAGE_HEADER(count, kind == KIND_ARRAY_ANY ? KIND_VALUES : KIND_BYTES);
  fill_words(storage->items, count, word);
  Array *array = as_array(new_empty_array(kind));
  array->elements = storage->items;
  array->length = array->capacity = count;
  return (Value)array;
}

// The loop may end early, by a throw, so it gets only so much ahead of time.
#define MAX_EXPECTED (1 << 16)

void rt_expect_elements(Value value, int64_t count) {
  if (is_dense_array(value) && count <= MAX_EXPECTED) rt_reserve_elements(value, as_array(value)->length + count);
}

void rt_fill_holes(Value object) {
  Array *array = as_array(object);
  if (array->header.kind != KIND_ARRAY_ANY) return;
  for (uint32_t i = 0; i < array->length; i++) {
    if (array->elements[i] == HOLE) array->elements[i] = UNDEFINED;
  }
}

void rt_move_elements(Value array, int64_t to, int64_t from, int64_t count) {
  copy_elements(as_array(array), to, array, from, count);
}

void rt_reverse_elements(Value object) {
  Array *array = as_array(object);
  if (array->length < 2) return;
  for (Value *low = array->elements, *high = low + array->length - 1; low < high; low++, high--) {
    Value word = *low;
    *low = *high;
    *high = word;
  }
  note_elements_written(array, 0, array->length);
}

void rt_move_items(Value target, int64_t to, Value source, int64_t from, int64_t count) {
  memmove(as_storage(target)->items + to, as_storage(source)->items + from, count * sizeof(Value));
  gc_barrier_range(as_storage(target)->items + to, count);
}

static int64_t find_either_word(const Array *array, int64_t from, Value word, Value other) {
  for (int64_t i = from; i < array->length; i++) {
    if (array->elements[i] == word || array->elements[i] == other) return i;
  }
  return -1;
}

static int64_t find_number(Value array, int64_t from, double number, bool same_value_zero) {
  if (kind_of(array) == KIND_ARRAY_INT) {
    if (number != 0 && !double_is_int(number)) return -1;
    return find_either_word(as_array(array), from, (int64_t)number, (int64_t)number);
  }
  bool finds_nan = same_value_zero && number != number;
  for (int64_t i = from; i < as_array(array)->length; i++) {
    Value element = dense_element(array, i);
    if (!is_number(element)) continue;
    double found = unbox_number(element);
    if (found == number || (finds_nan && found != found)) return i;
  }
  return -1;
}

int64_t rt_find_element(Value object, Value value, int64_t from, bool same_value_zero) {
  const Array *array = as_array(object);
  if (is_number(value)) return find_number(object, from, unbox_number(value), same_value_zero);
  if (array->header.kind != KIND_ARRAY_ANY) return -1;
  if (!is_string(value) && !is_bigint(value))
    return find_either_word(array, from, value, same_value_zero && value == UNDEFINED ? HOLE : value);
  for (int64_t i = from; i < array->length; i++) {
    Value element = array->elements[i];
    if (element == value) return i;
    if (!has_kind(element, kind_of(value))) continue;
    if (is_string(value) && as_string(element)->length != as_string(value)->length) continue;
    if (rt_strict_equal(element, value)) return i;
  }
  return -1;
}

static size_t decimal_length(int64_t number) {
  size_t length = number < 0 ? 2 : 1;
  while (number /= 10) length++;
  return length;
}

INLINE char *write_unit(char *end, bool wide, unsigned unit) {
  if (wide) *(uint16_t *)end = unit;
  else *end = unit;
  return end + (1 << wide);
}

static char *write_decimal(char *end, bool wide, int64_t number) {
  if (!wide) return print_int(end, number);
  char digits[MAX_NUMBER_TEXT];
  for (char *digit = digits, *stop = print_int(digits, number); digit < stop; digit++)
    end = write_unit(end, true, *digit);
  return end;
}

INLINE char *write_string(char *end, bool wide, Value text) {
  size_t length = as_string(text)->length;
  if (length == 1) return write_unit(end, wide, string_unit(text, 0));
  if (length > 0) string_copy_chars(end, wide, text);
  return end + (length << wide);
}

Value rt_join_elements(Value array, Value separator) {
  uint32_t count = as_array(array)->length;
  if (count == 0) return string_from_latin1("", 0);
  flatten(separator);
  size_t length = (size_t)(count - 1) * as_string(separator)->length;
  bool wide = string_is_wide(separator);
  for (uint32_t i = 0; i < count && length <= MAX_STRING_LENGTH; i++) {
    Value element = dense_element(array, i);
    if (is_string(element)) {
      if (count == 1) return element;
      flatten(element);
      length += as_string(element)->length;
      wide |= string_is_wide(element);
    } else if (is_int(element)) {
      length += decimal_length(unbox_int(element));
    } else if (element != HOLE && !is_nullish(element)) {
      return UNDEFINED;
    }
  }
  String *joined = string_allocate(length, wide);
  char *end = (char *)joined->chars;
  for (uint32_t i = 0; i < count; i++) {
    Value element = dense_element(array, i);
    if (i > 0) end = write_string(end, wide, separator);
    if (is_number(element)) end = write_decimal(end, wide, unbox_int(element));
    else if (is_cell(element)) end = write_string(end, wide, element);
  }
  return (Value)joined;
}
