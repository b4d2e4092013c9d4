// The out-of-line parts of the guards and tests in src/emit/ops.
#include "object/cache.h"
#include "text/text.h"

Cache rt_minus_one_protector;

// Whether the field at this index holds the key, as an assignment would have put it there.
static bool has_plain_field(Shape *shape, unsigned index, Key key) {
  if (index >= shape->count || !is_inline_property(shape, index)) return false;
  if (shape->flags & SHAPE_TYPED) return shape->keys[index] == key;
  while (shape->count > index + 1) shape = shape->parent;
  return shape->key == key && shape->attrs == ATTR_DEFAULT;
}

bool rt_has_field(Value cell, unsigned index, Value key, FieldRep rep) {
  Shape *shape = shape_of(cell);
  if (!has_plain_field(shape, index, key)) return false;
  if (index < COUNT_KNOWN_FIELDS) shape->known_fields[index] = IMAGE_OFFSET(key) + rep_of(shape, index);
  return rep_of(shape, index) == rep;
}

static bool is_extra(const Shape *typed, Key key) {
  const Key *extra = typed->keys + typed->count;
  while (*extra && *extra != key) extra++;
  return *extra;
}

// Whether the object has the prototype and the fields of `typed`, which are all boxed, and no other keys than its
// extras.
bool rt_joins_family(Value cell, Shape *typed) {
  Shape *shape = shape_of(cell), *node = shape;
  if (shape != typed) {
    if (shape->flags & SHAPE_TYPED || shape->count > shape->capacity) return false;
    while (node->count > typed->count && is_extra(typed, node->key)) node = node->parent;
    if (node != typed->twin) return false;
  }
  shape->family = shape_id(typed);
  return true;
}

// What the shape's objects inherit from, even if none has been made yet. 0 before the constructor is defined.
Value rt_prototype_for(Shape *typed, Value constructor) {
  rt_claim_shape(typed, constructor);
  return typed->proto;
}

// Whatever replaces a setter also empties the protectors of its getter, so that is what this fills.
bool rt_protect_setter(Cache *protector, Value holder, Value key, Value expected) {
  Descriptor found;
  for (Value object = holder; object && object != NULL_VALUE; object = shape_of(object)->proto) {
    if (is_scripted(object) || is_typed_array(object)) return false;
    if (!object_get_own(object, key, &found)) continue;
    if (!(found.flags & ATTR_ACCESSOR) || found.setter != expected) return false;
    return rt_protect_getter(protector, holder, key, found.getter) ||
           (found.getter == UNDEFINED && rt_protect_value(protector, holder, key, UNDEFINED, NULL));
  }
  return false;
}

bool rt_has_no_negative_element(int64_t index) {
  Value key = rt_to_key(box_int(index));
  ROOT static Value minus_one; // a protector does not keep its key alive
  if (index != -1) return !object_has(BUILTIN(ArrayPrototype), key);
  return rt_protect_value(&rt_minus_one_protector, BUILTIN(ArrayPrototype), minus_one = key, UNDEFINED, NULL);
}

bool rt_equals_atom(Value text, Value atom) {
  uint32_t length = as_string(atom)->length;
  if (as_string(text)->length != length) return false;
  for (uint32_t i = 0; i < length; i++) {
    Value part = text;
    uint32_t at = i;
    while (!as_string(part)->chars) {
      const Rope *rope = (const Rope *)part;
      bool is_left = at < as_string(rope->left)->length;
      if (!is_left) at -= as_string(rope->left)->length;
      part = is_left ? rope->left : rope->right;
    }
    if (string_unit(part, at) != string_unit(atom, i)) return false;
  }
  return true;
}

// ToInt32; or a number outside its range, where the conversion would run code or throw.
int64_t rt_bits_of(Value value) {
  if (is_cell(value) && !is_string(value)) return INT64_MIN;
  return wrap_double(is_number(value) ? unbox_number(value) : rt_to_number(value));
}

// The boxed int32 that is strictly equal to the value, or undefined if none is.
Value rt_equal_int32(Value value) {
  if (!is_number(value)) return UNDEFINED;
  double number = unbox_number(value);
  bool is_one = number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number;
  return is_one ? box_int32((int32_t)number) : UNDEFINED;
}
