// Reading all of an object's enumerable properties: spread, rest, Object.assign, values and entries.
#include "generated/intrinsics/object.h"
#include "object/cache.h"
#include "text/text.h"

typedef struct Property {
  Key key;
  Value value;
} Property;

#define NEAR_PROPERTIES 16

// Properties in order of creation. They lie in `near`, or else in a storage.
typedef struct Snapshot {
  Value storage;
  Property *start, *end;
  Property near[NEAR_PROPERTIES];
} Snapshot;

// Takes the enumerable own properties, unless reading them could run JavaScript.
static bool take_snapshot(Value object, Snapshot *snapshot) {
  Shape *shape = shape_of(object);
  if (may_be_exotic(object) || shape->flags & SHAPE_LAZY) return false;
  uint32_t most = shape->flags & SHAPE_DICTIONARY ? dictionary_count(table_of(object)) : shape->count;
  snapshot->storage = most > NEAR_PROPERTIES ? rt_new_values(2 * (int64_t)most, 0) : 0;
  Property *start = snapshot->storage ? (Property *)as_storage(snapshot->storage)->items : snapshot->near, *end = start;
  unsigned seen_attrs = 0;
  if (shape->flags & SHAPE_DICTIONARY) {
    FOR_EACH_ENTRY(entry, table_of(object)) {
      if (!(entry->attrs & ATTR_ENUMERABLE) || key_is_private(entry->key)) continue;
      *end++ = (Property){entry->key, entry->value};
      seen_attrs |= entry->attrs;
    }
  } else {
    start = end += most;
    for (const Shape *node = shape_boxed(shape); node->count > 0; node = node->parent) {
      if (!(node->attrs & ATTR_ENUMERABLE) || key_is_private(node->key)) continue;
      *--start = (Property){node->key, shaped_value(object, shape, node->count - 1)};
      seen_attrs |= node->attrs;
    }
  }
  snapshot->start = start;
  snapshot->end = end;
  return !(seen_attrs & ATTR_ACCESSOR);
}

// `excluded` is undefined or a list of primitives.
static bool is_excluded(Key key, Value excluded) {
  if (excluded == UNDEFINED) return false;
  for (uint32_t i = 0; i < as_array(excluded)->length; i++) {
    if (to_key(dense_element(excluded, i)) == key) return true;
  }
  return false;
}

// Indices come first and symbols last, whenever they were created.
static bool is_in_key_order(const Snapshot *snapshot) {
  for (const Property *property = snapshot->start; property < snapshot->end; property++) {
    if (!is_string(property->key)) return false;
  }
  return true;
}

// It may stop half way, but no JavaScript has run by then, so nobody can tell if the work is done again.
// An assignment that stops there may go on to throw, which would show any that was made out of turn.
static bool copy_quietly(Value target, Value source, Value excluded, Purpose purpose) {
  Snapshot snapshot;
  if (!take_snapshot(source, &snapshot) || (purpose == FOR_SET && !is_in_key_order(&snapshot))) return false;
  for (const Property *property = snapshot.start; property < snapshot.end; property++) {
    if (excluded != UNDEFINED && is_excluded(property->key, excluded)) continue;
    if (write_inline_field(cache_probe(header_of(target)->shape, property->key, NULL, purpose), target,
                           property->value))
      continue;
    if (!write_quietly(target, property->key, property->value, purpose)) return false;
  }
  KEEP_ALIVE(snapshot.storage);
  return true;
}

static void copy(Value target, Value source, Value excluded, Purpose purpose) {
  if (!is_object(source) && !is_string(source)) return;
  if (copy_quietly(target, source, excluded, purpose)) return;
  if (is_string(source)) source = rt_call1(HOOK(toObject), UNDEFINED, source);
  Value keys = rt_own_keys(source);
  for (uint32_t i = 0; i < as_array(keys)->length; i++) {
    Key key = to_key(dense_element(keys, i));
    if (is_excluded(key, excluded) || !object_has_enumerable(source, key)) continue;
    (purpose == FOR_SET ? rt_set_element : rt_define_element)(target, key, object_get(source, key, source));
  }
}

void rt_assign_properties(Value target, Value source) { copy(target, source, UNDEFINED, FOR_SET); }
void rt_copy_properties(Value target, Value source) { copy(target, source, UNDEFINED, FOR_DEFINE); }

// Whether a copy of the object's words is an object with the same enumerable properties and no others.
static bool can_duplicate(Value source) {
  if (!has_kind(source, KIND_OBJECT)) return false;
  const Shape *shape = shape_of(source);
  if (shape->proto != BUILTIN(ObjectPrototype) ||
      shape->flags & (SHAPE_IRREGULAR | SHAPE_NOT_EXTENSIBLE | SHAPE_WATCHED))
    return false;
  return !(shape->flags & SHAPE_DICTIONARY) || !dictionary_has_held(table_of(source), HELD_IRREGULAR);
}

static Value duplicate(Value source) {
  const Shape *shape = shape_of(source);
  const Value *fields = as_object(source)->fields;
  bool has_storage = shape->flags & SHAPE_DICTIONARY || shape->count > shape->capacity;
  Value storage = has_storage ? rt_copy_values(fields[0], storage_capacity(fields[0])) : 0;
  Object *object = gc_allocate_small(shape->words * sizeof(Value));
  object->header.word = HEADER(shape, KIND_OBJECT);
  for (unsigned i = 0; i + 1 < shape->words; i++) object->fields[i] = fields[i];
  if (has_storage) object->fields[0] = storage;
  return (Value)object;
}

// Has room inline for what `source` has.
static Value create_like(Value source) {
  unsigned count = is_object(source) ? shape_of(source)->count : 0;
  if (count < 4) count = 4;
  return rt_create_with_slots(KIND_OBJECT, BUILTIN(ObjectPrototype),
                              (count < MAX_INLINE_FIELDS ? count : MAX_INLINE_FIELDS) - 1);
}

Value rt_clone_object(Value source) {
  return likely(can_duplicate(source)) ? duplicate(source) : rt_object_rest(source, UNDEFINED);
}

Value rt_object_rest(Value source, Value excluded) {
  if (can_duplicate(source) && shape_of(source)->flags & SHAPE_DICTIONARY) {
    Value rest = duplicate(source);
    for (uint32_t i = 0; i < as_array(excluded)->length; i++) ordinary_delete(rest, to_key(dense_element(excluded, i)));
    return rest;
  }
  Value rest = create_like(source);
  copy(rest, source, excluded, FOR_DEFINE);
  return rest;
}

INLINE void append_item(Value items, Value key, Value value, bool with_keys) {
  rt_append(items, with_keys ? rt_new_array(KIND_ARRAY_ANY, 2, (Value[]){key, value}) : value);
}

Value rt_enumerable_values(Value object, bool with_keys) {
  Snapshot snapshot;
  if (take_snapshot(object, &snapshot) && is_in_key_order(&snapshot)) {
    Value items = array_allocate(with_keys ? KIND_ARRAY_ANY : KIND_ARRAY_INT, snapshot.end - snapshot.start);
    for (const Property *property = snapshot.start; property < snapshot.end; property++) {
      append_item(items, property->key, property->value, with_keys);
    }
    KEEP_ALIVE(snapshot.storage);
    return items;
  }
  Value keys = rt_own_keys(object), items = array_allocate(KIND_ARRAY_INT, as_array(keys)->length);
  for (uint32_t i = 0; i < as_array(keys)->length; i++) {
    Value name = dense_element(keys, i);
    Key key = to_key(name);
    if (is_string(name) && object_has_enumerable(object, key))
      append_item(items, name, object_get(object, key, object), with_keys);
  }
  return items;
}
