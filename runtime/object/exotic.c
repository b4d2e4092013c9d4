// The exotic behaviour of strings and their wrappers (ECMA-262, 10.4.3).
#include "object/object.h"
#include "text/text.h"

static Value text_of(Value object) { return is_string(object) ? object : rt_slot(object, 0); }

// It claims every index, not only those in range, so that the answer depends on the shape alone.
static bool string_claims(UNUSED Value object, Key key) { return key_is_index(key) || key == ATOM(length); }

static bool is_fixed(Value object, Key key) {
  return !key_is_index(key) || key_index(key) < as_string(text_of(object))->length;
}

static bool string_get_own(Value object, Key key, Descriptor *found) {
  if (!is_fixed(object, key)) return ordinary_get_own(object, key, found);
  Value text = text_of(object);
  if (key_is_index(key))
    *found = data_descriptor(rt_string_from_unit(rt_string_unit(text, key_index(key))), ATTR_ENUMERABLE);
  else *found = data_descriptor(box_int(as_string(text)->length), 0);
  return true;
}

static bool string_define(Value object, Key key, const Descriptor *wanted) {
  if (!is_fixed(object, key)) return ordinary_define(object, key, wanted);
  Descriptor current;
  return string_get_own(object, key, &current) && descriptor_is_compatible(wanted, &current);
}

static bool string_remove(Value object, Key key) { return !is_fixed(object, key) && ordinary_delete(object, key); }

static void string_list_indices(Value object, Value keys) {
  for (uint32_t i = 0; i < as_string(text_of(object))->length; i++) rt_append(keys, rt_int_to_string(i));
}

const Exotic string_exotic = {.claims = string_claims,
                              .get_own = string_get_own,
                              .define = string_define,
                              .remove = string_remove,
                              .list_indices = string_list_indices};
