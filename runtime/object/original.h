// Whether built-ins still have the properties that the library gave them.
#pragma once
#include "object/object.h"

// Its value is undefined if the built-in was declared without the key.
INLINE const BuiltinProperty *original_property(Value holder, Key key) {
  static const BuiltinProperty missing = {.value = UNDEFINED};
  const Builtin *builtin = (const Builtin *)holder;
  for (uint32_t i = 0; i < builtin->property_count; i++) {
    if (builtin->properties[i].key == key) return &builtin->properties[i];
  }
  return &missing;
}

__attribute__((noinline, unused)) static bool protect_original(Cache *protector, Value holder, Key key) {
  const BuiltinProperty *original = original_property(holder, key);
  return original->attrs & ATTR_ACCESSOR ? rt_protect_getter(protector, holder, key, original->value)
                                         : rt_protect_value(protector, holder, key, original->value, NULL);
}

#define IS_ORIGINAL(holder, key)                                                                                       \
  ({                                                                                                                   \
    static Cache protector;                                                                                            \
    likely(is_protected(&protector)) || protect_original(&protector, holder, key);                                     \
  })

// `test` is made of IS_ORIGINAL. It runs only if a protector has been emptied since it last held.
#define STILL_HOLDS(checked_at, test)                                                                                  \
  (likely(checked_at == protector_epoch) || ((test) && (checked_at = protector_epoch)))
