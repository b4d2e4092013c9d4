// The keys that `for…in` visits, remembered by shape. keys.c fills the table.
#pragma once
#include "object/shape.h"

#define KEY_LIST_BITS 8

typedef struct KeyListOwner {
  const Shape *shape;
  uint64_t epoch;
} KeyListOwner;

extern Value key_lists[1 << KEY_LIST_BITS];
extern KeyListOwner key_list_owners[1 << KEY_LIST_BITS];

INLINE uint32_t key_list_index(const Shape *shape) { return shape_id(shape) * 0x9e3779b1 >> (32 - KEY_LIST_BITS); }

INLINE bool owns_key_list(const Shape *shape) {
  const KeyListOwner *owner = &key_list_owners[key_list_index(shape)];
  return owner->shape == shape && owner->epoch == key_list_epoch;
}

// Whether a loop that started now would get the same list.
INLINE bool has_key_list(Value subject, Value keys) {
  return is_cell(subject) && owns_key_list(shape_of(subject)) && key_lists[key_list_index(shape_of(subject))] == keys;
}
