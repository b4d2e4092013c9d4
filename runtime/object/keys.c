// Lists of an object's keys: all its own, the enumerable ones, and those that `for…in` visits.
#include "generated/intrinsics/object.h"
#include "object/key_lists.h"
#include "text/text.h"
#include <stdlib.h>

static int compare_indices(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static void append_sorted_indices(Value keys, const Array *stored) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < stored->length; i++) count += key_is_index(stored->elements[i]);
  if (count == 0) return;
  Value scratch = rt_new_bytes(count * sizeof(uint32_t));
  uint32_t *indices = (uint32_t *)as_storage(scratch)->items, *next = indices;
  for (uint32_t i = 0; i < stored->length; i++) {
    if (key_is_index(stored->elements[i])) *next++ = key_index(stored->elements[i]);
  }
  uint32_t ascending = 1;
  while (ascending < count && indices[ascending - 1] < indices[ascending]) ascending++;
  if (ascending < count) qsort(indices, count, sizeof *indices, compare_indices);
  for (uint32_t i = 0; i < count; i++) rt_append(keys, rt_int_to_string(indices[i]));
  KEEP_ALIVE(scratch);
}

Value rt_own_keys(Value object) {
  if (is_scripted(object)) return scripted_own_keys(object);
  const Array *stored = as_array(own_list(object));
  Value keys = array_allocate(KIND_ARRAY_ANY, stored->length);
  const Exotic *exotic = exotic_of(object);
  if (exotic) exotic->list_indices(object, keys);
  append_sorted_indices(keys, stored);
  if (exotic_for(object, ATOM(length))) rt_append(keys, ATOM(length));
  for (uint32_t i = 0; i < stored->length; i++) {
    if (is_string(stored->elements[i])) rt_append(keys, stored->elements[i]);
  }
  for (uint32_t i = 0; i < stored->length; i++) {
    if (is_symbol(stored->elements[i]) && !key_is_private(stored->elements[i])) rt_append(keys, stored->elements[i]);
  }
  return keys;
}

static Value enumerable_keys_slowly(Value object) {
  Value keys = rt_own_keys(object), kept = array_allocate(KIND_ARRAY_ANY, as_array(keys)->length);
  for (uint32_t i = 0; i < as_array(keys)->length; i++) {
    Value key = dense_element(keys, i);
    if (is_string(key) && object_has_enumerable(object, to_key(key))) rt_append(kept, key);
  }
  return kept;
}

INLINE bool is_listed(Key key, unsigned attrs) { return attrs & ATTR_ENUMERABLE && is_string(key); }

// Keys are never young, so storing them needs no barrier.
static Value enumerable_keys_by_shape(Value object) {
  const Shape *shape = shape_boxed(shape_of(object));
  uint32_t count = shape->count;
  if (shape->flags & SHAPE_IRREGULAR) {
    for (const Shape *node = shape; node->count > 0; node = node->parent) count -= !is_listed(node->key, node->attrs);
  }
  Array *keys = as_array(array_allocate(KIND_ARRAY_ANY, count));
  keys->length = count;
  for (const Shape *node = shape; count > 0; node = node->parent) {
    if (is_listed(node->key, node->attrs)) keys->elements[--count] = node->key;
  }
  KEEP_ALIVE(object);
  return (Value)keys;
}

Value rt_enumerable_own_keys(Value object) {
  if (may_be_exotic(object)) return enumerable_keys_slowly(object);
  if (unlikely(shape_of(object)->flags & SHAPE_LAZY)) object_materialize(object);
  if (!(shape_of(object)->flags & SHAPE_DICTIONARY)) return enumerable_keys_by_shape(object);
  if (dictionary_has_held(table_of(object), HELD_INDEX)) return enumerable_keys_slowly(object);
  Array *keys = as_array(array_allocate(KIND_ARRAY_ANY, dictionary_count(table_of(object))));
  FOR_EACH_ENTRY(entry, table_of(object)) {
    if (is_listed(entry->key, entry->attrs)) keys->elements[keys->length++] = entry->key;
  }
  return (Value)keys;
}

static Value keys_with_inherited(Value object) {
  Value found = array_allocate(KIND_ARRAY_ANY, 0), seen = dictionary_create(0);
  for (; object != NULL_VALUE; object = rt_get_prototype(object)) {
    Value keys = rt_own_keys(object);
    for (uint32_t i = 0; i < as_array(keys)->length; i++) {
      Value name = dense_element(keys, i);
      Key key = to_key(name);
      if (!is_string(name) || dictionary_find(seen, key)) continue;
      seen = dictionary_add(seen, key, TRUE_VALUE, ATTR_DEFAULT);
      // A proxy is asked about each key in its turn, by rt_visits_key.
      if (is_scripted(object) || object_has_enumerable(object, key)) rt_append(found, name);
    }
  }
  return found;
}

typedef enum { INHERITS_NO_KEYS, INHERITS_WATCHED_KEYS, INHERITS_ANYTHING } Inheritance;

static Inheritance inheritance_of(Value object) {
  if (is_scripted(object)) return INHERITS_ANYTHING;
  Inheritance inheritance = INHERITS_NO_KEYS;
  for (Value proto = shape_of(object)->proto; proto != NULL_VALUE; proto = shape_of(proto)->proto) {
    if (may_be_exotic(proto) && !is_array(proto)) return INHERITS_ANYTHING;
    object_materialize(proto);
    if (dictionary_has_held(table_of(proto), HELD_ENUMERABLE)) inheritance = INHERITS_WATCHED_KEYS;
  }
  return inheritance;
}

uint64_t key_list_epoch;
ROOT Value key_lists[1 << KEY_LIST_BITS];
KeyListOwner key_list_owners[1 << KEY_LIST_BITS];

Value rt_for_in_keys(Value subject) {
  if (is_nullish(subject)) return array_allocate(KIND_ARRAY_ANY, 0);
  Value object = is_object(subject) ? subject : rt_call1(HOOK(toObject), UNDEFINED, subject);
  const Shape *shape = shape_of(object);
  uint32_t at = key_list_index(shape);
  if (likely(owns_key_list(shape))) return key_lists[at];

  Inheritance inheritance = inheritance_of(object);
  Value keys = inheritance == INHERITS_NO_KEYS ? rt_enumerable_own_keys(object) : keys_with_inherited(object);
  if (inheritance == INHERITS_ANYTHING || may_be_exotic(object) || shape->flags & (SHAPE_DICTIONARY | SHAPE_LAZY))
    return keys;
  key_list_owners[at].shape = shape;
  key_list_owners[at].epoch = key_list_epoch;
  return key_lists[at] = keys;
}
