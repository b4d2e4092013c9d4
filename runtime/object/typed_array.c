// The elements of typed arrays, and their exotic behaviour (ECMA-262, 10.4.5).
#include "object/object.h"
#include "text/text.h"

static unsigned element_shift(unsigned kind) {
  static const uint8_t shifts[] = {0, 0, 0, 1, 1, 2, 2, 1, 2, 3, 3, 3, 0};
  return shifts[kind - KIND_INT8_ARRAY];
}

int64_t rt_irregular_view_length(Value object) {
  const View *view = as_view(object);
  int64_t bytes = unbox_int(((ArrayBuffer *)view->buffer)->byte_length) - view->byte_offset;
  int64_t available = bytes < 0 ? 0 : bytes >> element_shift(kind_of(object));
  return view->length < 0 ? available : view->length <= available ? view->length : 0;
}

Value rt_get_typed_element(Value object, int64_t index) {
  const void *data = as_view(object)->data;
  if ((uint64_t)index >= (uint64_t)view_length(object)) return UNDEFINED;
  switch (kind_of(object)) {
  case KIND_INT8_ARRAY:
    return box_int32(((const int8_t *)data)[index]);
  case KIND_INT16_ARRAY:
    return box_int32(((const int16_t *)data)[index]);
  case KIND_UINT16_ARRAY:
    return box_int32(((const uint16_t *)data)[index]);
  case KIND_INT32_ARRAY:
    return box_int32(((const int32_t *)data)[index]);
  case KIND_UINT32_ARRAY:
    return box_int(((const uint32_t *)data)[index]);
  case KIND_FLOAT32_ARRAY:
    return box_double(purify(((const float *)data)[index]));
  case KIND_FLOAT64_ARRAY:
    return box_double(purify(((const double *)data)[index]));
  default:
    return box_int32(((const uint8_t *)data)[index]);
  }
}

void rt_set_typed_element(Value object, int64_t index, Value value) {
  double number = rt_to_number(value);
  void *data = as_view(object)->data;
  if ((uint64_t)index >= (uint64_t)view_length(object)) return;
  unsigned kind = kind_of(object);
  if (kind == KIND_FLOAT64_ARRAY) ((double *)data)[index] = number;
  else if (kind == KIND_FLOAT32_ARRAY) ((float *)data)[index] = (float)number;
  else if (kind == KIND_UINT8_CLAMPED_ARRAY) ((uint8_t *)data)[index] = clamp_to_byte(number);
  else if (element_shift(kind) == 2) ((int32_t *)data)[index] = wrap_double(number);
  else if (element_shift(kind) == 1) ((int16_t *)data)[index] = (int16_t)wrap_double(number);
  else ((int8_t *)data)[index] = (int8_t)wrap_double(number);
}

// A string such as "1.5" or "-0" is claimed too, as an element that never exists.
static bool claims(Value object __attribute__((unused)), Key key) {
  if (!is_string(key)) return key_is_index(key);
  unsigned first = as_string(key)->length ? string_unit(key, 0) : 0;
  if (!(first - '0' <= 9 || first == '-' || first == 'I' || first == 'N')) return false;
  double number = rt_to_number(key);
  return rt_strings_equal(key, number == 0 && first == '-' ? rt_string_from_c("-0") : rt_number_to_string(number));
}

static int64_t index_of(Key key) { return key_is_index(key) ? (int64_t)key_index(key) : -1; }
static bool has(Value object, Key key) { return (uint64_t)index_of(key) < (uint64_t)view_length(object); }
static bool remove_element(Value object, Key key) { return !has(object, key); }
static Value get(Value object, Key key, Value receiver __attribute__((unused))) {
  return rt_get_typed_element(object, index_of(key));
}

static bool get_own(Value object, Key key, Descriptor *found) {
  *found = data_descriptor(get(object, key, object), ATTR_DEFAULT);
  return has(object, key);
}

static bool define(Value object, Key key, const Descriptor *wanted) {
  unsigned given = wanted->flags / ATTR_HAS_WRITABLE & ATTR_DEFAULT;
  if (!has(object, key) || given & ~wanted->flags || wanted->flags & (ATTR_HAS_GETTER | ATTR_HAS_SETTER)) return false;
  if (wanted->flags & ATTR_HAS_VALUE) rt_set_typed_element(object, index_of(key), wanted->value);
  return true;
}

static bool set(Value object, Key key, Value value, Value receiver) {
  if (object != receiver) return !has(object, key) || ordinary_set_on_receiver(receiver, key, value);
  rt_set_typed_element(object, index_of(key), value);
  return true;
}

static void list_indices(Value object, Value keys) {
  for (int64_t i = 0; i < view_length(object); i++) rt_append(keys, rt_int_to_string(i));
}

const Exotic typed_array_exotic = {claims, get_own, define, remove_element, get, set, has, list_indices};
