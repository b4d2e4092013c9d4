// The out-of-line parts of the guards and inline forms in fast.h.
#include "fast.h"
#include "object/cache.h"
#include "text/text.h"

Cache rt_minus_one_protector;

bool rt_has_field(Shape *shape, unsigned index, Value key, unsigned rep) {
  if (!shape->keys || index >= shape->count || shape->keys[index] != key) return false;
  unsigned actual = shape->int_fields >> index & 1      ? REP_INT
                    : shape->double_fields >> index & 1 ? REP_DOUBLE
                                                        : REP_VALUE;
  if (index < KNOWN_FIELD_COUNT) shape->known_fields[index] = IMAGE_OFFSET(key) + actual;
  return actual == rep;
}

Value rt_prototype_for(Shape *typed, Value constructor) {
  owns_shape(constructor, typed);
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

Value rt_call_refused(Value callee, UNUSED Value self, UNUSED int argc, UNUSED Value a0, UNUSED Value a1,
                      UNUSED Value a2) {
  throw_misused(MISUSE_CALL, callee, __builtin_return_address(0));
}
