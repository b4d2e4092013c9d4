// Property access by computed key, and the internal methods in the form that TypeScript calls them.
#include "generated/intrinsics/object.h"
#include "object/cache.h"
#include "object/ways.h"
#include "text/text.h"

ROOT static Value found_value, found_getter, found_setter;

// Whether an int32 is within a Uint8Array or an Int32Array.
INLINE bool is_common_element(Value cell, Value key) {
  bool is_common = kind_of(cell) == KIND_UINT8_ARRAY || kind_of(cell) == KIND_INT32_ARRAY;
  return is_common && is_regular_view(cell) && (uint64_t)(int32_t)key < (uint64_t)as_view(cell)->length;
}

__attribute__((noinline)) static Value get_by_key(Value object, Value name) {
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot read properties of %v (reading '%v')", object, name);
  Key key = to_key(name);
  // A map's many keys would only crowd the shared cache.
  if (is_cell(object) && keeps_in_table(object, key)) {
    Value value = table_value(object, key);
    return value != HOLE ? value : object_get(object, key, object);
  }
  return key_is_index(key) ? object_get(object, key, object) : rt_get(object, key, NULL);
}

__attribute__((noinline)) static Value get_by_number(Value object, Value key) {
  if (is_cell(object) && is_number(key) && is_int(key)) {
    uint64_t index = unbox_int(key);
    if (is_dense_array(object)) {
      Value element = index < as_array(object)->length ? dense_element(object, index) : HOLE;
      if (likely(element != HOLE)) return element;
      if (index <= MAX_ARRAY_INDEX && rt_is_plain_array(object)) return UNDEFINED;
    } else if (frozen_element(object, index) != HOLE) {
      return frozen_element(object, index);
    } else if (is_typed_array(object)) {
      return rt_get_typed_element(object, index);
    } else if (is_string(object) && index < as_string(object)->length) {
      return rt_string_from_unit(rt_string_unit(object, index));
    } else if (has_shape(object, &arguments_shape) && index < as_array(arguments_list(object))->length) {
      return dense_element(arguments_list(object), index);
    }
  }
  return get_by_key(object, key);
}

// The commonest cases that code has no room for in line, which save no registers.
INLINE Value get_by_int32(Value object, Value key) {
  uint32_t index = key;
  unsigned kind = kind_of(object);
  if (kind == KIND_STRING) {
    const String *text = as_string(object);
    bool is_narrow = index < text->length && text->chars && !string_is_wide(object);
    Value unit = is_narrow ? single_units[((const uint8_t *)text->chars)[index]] : 0;
    if (unit) return unit;
  } else if (kind == KIND_ARRAY_ANY) {
    if (index < as_array(object)->length && as_array(object)->elements[index] != HOLE)
      return as_array(object)->elements[index];
  } else if (is_common_element(object, key)) {
    const uint8_t *data = as_view(object)->data;
    return box_int32(kind == KIND_UINT8_ARRAY ? data[index] : ((const int32_t *)data)[index]);
  }
  return get_by_number(object, key);
}

Value rt_get_element(Value object, Value key) {
  if (!is_cell(key)) return is_int32(key) && is_cell(object) ? get_by_int32(object, key) : get_by_number(object, key);
  Value value = cached_value(shared_entry(object, key), object, key);
  return likely(value != HOLE) ? value : get_by_key(object, key);
}

Value rt_get_steady_key(Value object, Value name, Cache *ways) {
  return has_ways(name, ways) ? rt_get_by_way(object, name, ways) : rt_get_element(object, name);
}

INLINE bool set_element_directly(Value object, Value key, Value value) {
  if (is_int32(key & value) && is_cell(object) && is_common_element(object, key)) {
    if (kind_of(object) == KIND_UINT8_ARRAY) as_view(object)->data[(uint32_t)key] = value;
    else ((int32_t *)as_view(object)->data)[(uint32_t)key] = value;
    return true;
  }
  if (!is_number(key) || !is_int(key)) return false;
  uint64_t index = unbox_int(key);
  if (is_typed_array(object)) {
    rt_set_typed_element(object, index, value);
    return true;
  }
  if (!is_dense_array(object) || index > as_array(object)->length) return false;
  bool appends = index == as_array(object)->length;
  if ((appends || dense_element(object, index) == HOLE) && !rt_is_plain_array(object)) return false;
  if (appends) rt_append(object, value);
  else rt_put_element(object, index, value);
  return true;
}

__attribute__((noinline)) static void set_by_key(Value object, Value name, Value value, bool strict) {
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot set properties of %v (setting '%v')", object, name);
  Key key = to_key(name);
  if (is_object(object) && write_quietly(object, key, value, FOR_SET)) return;
  if (!object_set(object, key, value, object) && strict) throw_failed_set(object, key);
}

void rt_set_element(Value object, Value key, Value value) {
  if (!set_element_directly(object, key, value)) set_by_key(object, key, value, true);
}

void rt_set_element_sloppy(Value object, Value key, Value value) {
  if (!set_element_directly(object, key, value)) set_by_key(object, key, value, false);
}

void rt_set_steady_key(Value object, Value name, Value value, Cache *ways, bool strict) {
  if (has_ways(name, ways)) (strict ? rt_set_by_way : rt_set_sloppy_by_way)(object, name, value, ways);
  else (strict ? rt_set_element : rt_set_element_sloppy)(object, name, value);
}

void rt_define_element(Value object, Value key, Value value) { rt_define(object, to_key(key), value, NULL); }

int64_t rt_get_own(Value object, Value key) {
  Descriptor found;
  if (!object_get_own(object, to_key(key), &found)) return -1;
  rt_set_found(found.value, found.getter, found.setter);
  return found.flags;
}

Value rt_found_value(void) { return found_value; }
Value rt_found_getter(void) { return found_getter; }
Value rt_found_setter(void) { return found_setter; }

void rt_set_found(Value value, Value getter, Value setter) {
  found_value = value;
  found_getter = getter;
  found_setter = setter;
}

bool rt_define_own(Value object, Value key, Value value, Value getter, Value setter, int64_t flags) {
  return object_define(object, to_key(key), &(Descriptor){value, getter, setter, flags});
}

void rt_define_data(Value object, Value key, Value value, int64_t attrs) {
  key = to_key(key);
  Descriptor wanted = data_descriptor(value, attrs);
  if (!object_define(object, key, &wanted)) rt_call2(HOOK(throwFailedDefine), UNDEFINED, object, key);
}

bool rt_is_compatible_with_found(Value value, Value getter, Value setter, int64_t flags, int64_t found_flags) {
  return descriptor_is_compatible(&(Descriptor){value, getter, setter, flags},
                                  &(Descriptor){found_value, found_getter, found_setter, found_flags});
}

bool rt_has_property(Value object, Value key) { return object_has(object, to_key(key)); }
bool rt_delete_own(Value object, Value key) { return object_delete(object, to_key(key)); }
Value rt_get_with_receiver(Value object, Value key, Value receiver) {
  return object == receiver ? rt_get_element(object, key) : object_get(object, to_key(key), receiver);
}
bool rt_set_with_receiver(Value object, Value key, Value value, Value receiver) {
  return object_set(object, to_key(key), value, receiver);
}

static bool fits_unboxed(const Shape *shape, const Value *values) {
  for (uint64_t unboxed = shape->int_fields | shape->double_fields; unboxed; unboxed &= unboxed - 1) {
    unsigned i = __builtin_ctzll(unboxed);
    if (!(shape->int_fields >> i & 1 ? is_int(values[i]) : is_number(values[i]))) return false;
  }
  return true;
}

bool object_take_typed_shape(Value object, const Shape *typed) {
  Value *fields = as_object(object)->fields;
  if (!fits_unboxed(typed, fields)) return false;
  for (uint64_t unboxed = typed->int_fields | typed->double_fields; unboxed; unboxed &= unboxed - 1) {
    unsigned i = __builtin_ctzll(unboxed);
    fields[i] = typed->int_fields >> i & 1 ? (Value)unbox_int(fields[i]) : bits_of_double(unbox_number(fields[i]));
  }
  set_shape(object, typed);
  return true;
}

Value rt_new_object(Shape *shape, const Value *values) {
  unsigned count = shape->count, words = shape->words;
  Object *object = gc_allocate_small(words * sizeof(Value));
  object->header.word = HEADER(shape, KIND_OBJECT);
  for (unsigned i = 0; i + 1 < words; i++) object->fields[i] = i < count ? values[i] : UNDEFINED;
  if (shape->int_fields | shape->double_fields && !object_take_typed_shape((Value)object, shape))
    set_shape((Value)object, shape_boxed(shape));
  return (Value)object;
}
