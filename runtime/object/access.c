// Property access by computed key, and the internal methods in the form that TypeScript calls them.
#include "generated/intrinsics/object.h"
#include "object/shape.h"
#include "text/text.h"

ROOT static Value found_value, found_getter, found_setter;

Value rt_get_element(Value object, Value key) {
  if (is_int(key) && is_cell(object)) {
    uint64_t index = unbox_int(key);
    if (is_dense_array(object) && index <= MAX_ARRAY_INDEX) {
      Value element = index < as_array(object)->length ? dense_element(object, index) : HOLE;
      if (element != HOLE) return element;
      if (rt_is_plain_array(object)) return UNDEFINED;
    } else if (is_typed_array(object)) {
      return rt_get_typed_element(object, index);
    } else if (is_string(object) && index < as_string(object)->length) {
      return rt_string_from_unit(rt_string_unit(object, index));
    }
  }
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot read properties of %v (reading '%v')", object, key);
  key = rt_to_key(key);
  return key_is_index(key) ? object_get(object, key, object) : rt_get(object, key, NULL);
}

static bool set_element_directly(Value object, Value key, Value value) {
  if (!is_int(key)) return false;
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

INLINE void set_element(Value object, Value key, Value value, bool strict) {
  if (set_element_directly(object, key, value)) return;
  if (is_nullish(object)) rt_throw_error(ERROR_TYPE_TYPE, "Cannot set properties of %v (setting '%v')", object, key);
  key = rt_to_key(key);
  if (!key_is_index(key)) return (strict ? rt_set : rt_set_sloppy)(object, key, value, NULL);
  if (!object_set(object, key, value, object) && strict) throw_failed_set(object, key);
}

void rt_set_element(Value object, Value key, Value value) { set_element(object, key, value, true); }
void rt_set_element_sloppy(Value object, Value key, Value value) { set_element(object, key, value, false); }
void rt_define_element(Value object, Value key, Value value) { rt_define(object, rt_to_key(key), value, NULL); }

int64_t rt_get_own(Value object, Value key) {
  Descriptor found;
  if (!object_get_own(object, rt_to_key(key), &found)) return -1;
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
  return object_define(object, rt_to_key(key), &(Descriptor){value, getter, setter, flags});
}

void rt_define_data(Value object, Value key, Value value, int64_t attrs) {
  key = rt_to_key(key);
  Descriptor wanted = data_descriptor(value, attrs);
  if (!object_define(object, key, &wanted)) rt_call2(HOOK(throwFailedDefine), UNDEFINED, object, key);
}

bool rt_is_compatible_with_found(Value value, Value getter, Value setter, int64_t flags, int64_t found_flags) {
  return descriptor_is_compatible(&(Descriptor){value, getter, setter, flags},
                                  &(Descriptor){found_value, found_getter, found_setter, found_flags});
}

bool rt_has_own(Value object, Value key) {
  Descriptor found;
  return object_get_own(object, rt_to_key(key), &found);
}

bool rt_has_property(Value object, Value key) { return object_has(object, rt_to_key(key)); }
bool rt_delete_own(Value object, Value key) { return object_delete(object, rt_to_key(key)); }
Value rt_get_with_receiver(Value object, Value key, Value receiver) {
  return object_get(object, rt_to_key(key), receiver);
}
bool rt_set_with_receiver(Value object, Value key, Value value, Value receiver) {
  return object_set(object, rt_to_key(key), value, receiver);
}

Value rt_new_object(Shape *shape, const Value *values) {
  bool fits = true;
  for (uint64_t unboxed = shape->int_fields | shape->double_fields; unboxed; unboxed &= unboxed - 1) {
    unsigned i = __builtin_ctzll(unboxed);
    fits &= shape->int_fields >> i & 1 ? is_int(values[i]) : is_number(values[i]);
  }
  Value object = object_allocate(fits ? shape : shape_boxed(shape));
  for (unsigned i = 0; i < shape->count; i++) {
    Value value = values[i];
    if (fits && shape->int_fields >> i & 1) value = unbox_int(value);
    else if (fits && shape->double_fields >> i & 1) value = bits_of_double(unbox_number(value));
    as_object(object)->fields[i] = value;
  }
  return object;
}
