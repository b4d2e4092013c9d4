// Own properties: where they are kept, and how an object moves between shapes as they change.
#include "heap/space.h"
#include "object/shape.h"

#define DEFAULT_OBJECT_WORDS 5
#define INHERITED_FLAGS (SHAPE_DICTIONARY | SHAPE_NOT_EXTENSIBLE | SHAPE_FIXED_LENGTH)

Value rt_new_values(int64_t count, Value filler) {
  if (count == 0) count = 1;
  Storage *storage = gc_allocate((count + 1) * sizeof(Value));
  storage->header.word = STORAGE_HEADER(count, KIND_VALUES);
  for (int64_t i = 0; i < count; i++) storage->items[i] = filler;
  return (Value)storage;
}

Value rt_copy_values(Value source, int64_t count) {
  if (count == 0) count = 1;
  Storage *copy = gc_allocate((count + 1) * sizeof(Value));
  copy->header.word = STORAGE_HEADER(count, KIND_VALUES);
  uint32_t kept = storage_capacity(source) < count ? storage_capacity(source) : count;
  __builtin_memcpy(copy->items, as_storage(source)->items, kept * sizeof(Value));
  if (count > kept) __builtin_memset(copy->items + kept, 0, (count - kept) * sizeof(Value));
  return (Value)copy;
}

Value object_allocate(Shape *shape) { return allocate_object(shape); }

// A prototype remembers the last root that was made for it.
Value rt_create_with_slots(int64_t kind, Value proto, int64_t slot_count) {
  unsigned words = 2 + slot_count;
  if (proto == NULL_VALUE) return object_allocate(shape_root(proto, kind, words, 0));
  if (unlikely(!(shape_of(proto)->flags & SHAPE_WATCHED))) object_make_prototype(proto);
  Shape *watched = shape_of(proto), *root = watched->twin;
  if (unlikely(!root || root->kind != kind || root->words != words)) {
    root = shape_root(proto, kind, words, 0);
    // The collector reaches the shape of a built-in only once it has properties.
    if (!(watched->flags & SHAPE_LAZY)) watched->twin = root;
    watched->owner = 0;
  }
  return object_allocate(root);
}

Value rt_create_object(Value proto) { return rt_create_with_slots(KIND_OBJECT, proto, DEFAULT_OBJECT_WORDS - 2); }

static void materialize_builtin(Builtin *builtin) {
  Value object = (Value)builtin, table = dictionary_create(builtin->property_count);
  for (uint32_t i = 0; i < builtin->property_count; i++) {
    const BuiltinProperty *property = &builtin->properties[i];
    Value value = property->attrs & ATTR_ACCESSOR ? rt_new_pair(property->value, property->setter) : property->value;
    table = dictionary_add(table, property->key, value, property->attrs);
  }
  as_object(object)->fields[0] = table;
  builtin->shape.flags &= ~SHAPE_LAZY;
  // The one built-in that is born closed.
  if (object == BUILTIN(ThrowTypeError)) builtin->shape.flags |= SHAPE_NOT_EXTENSIBLE;
}

void object_materialize(Value object) {
  Shape *shape = shape_of(object);
  if (!(shape->flags & SHAPE_LAZY)) return;
  if (!in_heap(object)) gc_add_static_object(object);
  if (shape->flags & SHAPE_WATCHED) return materialize_builtin((Builtin *)object);
  set_shape(object, shape_root(shape->proto, shape->kind, shape->words, shape->flags & INHERITED_FLAGS));
  if (shape->kind == KIND_FUNCTION) function_add_own_properties(object);
  else if (is_array(object)) frozen_array_add_own_properties(object);
  else arguments_add_own_properties(object);
}

// For a function, an `arguments` or a frozen array whose properties are yet to be made.
static bool may_be_born_with(Value object, Key key) {
  if (is_array(object)) return has_plain_element(object, key);
  if (key == ATOM(length)) return true;
  if (kind_of(object) == KIND_FUNCTION) return key == ATOM(name) || key == ATOM(prototype);
  if (key_is_index(key)) return has_plain_element(object, key);
  return key == ATOM(callee) || key == SYMBOL(iterator);
}

bool own_find(Value object, Key key, Place *place) {
  Shape *shape = shape_of(object);
  if (unlikely(shape->flags & SHAPE_LAZY)) {
    if (!(shape->flags & SHAPE_WATCHED) && !may_be_born_with(object, key)) return false;
    object_materialize(object);
    shape = shape_of(object);
  }
  if (shape->flags & SHAPE_DICTIONARY) {
    DictionaryEntry *entry = dictionary_find(table_of(object), key);
    if (entry) *place = (Place){&entry->value, entry->attrs, -1, FIELD_BOXED};
    return entry;
  }
  const Shape *node = shape_find(shape, key);
  if (!node) return false;
  int index = node->count - 1;
  *place = (Place){shaped_slot(object, shape, index), node->attrs, index, rep_of(shape, index)};
  return true;
}

// Gives an object with a typed shape, or with properties yet to be made, an ordinary shape.
static Shape *loosen(Value object) {
  object_materialize(object);
  Shape *shape = shape_of(object);
  if (!(shape->flags & SHAPE_TYPED)) return shape;
  Value *fields = as_object(object)->fields;
  for (uint64_t unboxed = shape->int_fields | shape->double_fields; unboxed; unboxed &= unboxed - 1)
    fields[__builtin_ctzll(unboxed)] = shaped_value(object, shape, __builtin_ctzll(unboxed));
  set_shape(object, shape_boxed(shape));
  return shape->twin;
}

static void note_change(Value object, Key key) {
  if (!(shape_of(object)->flags & SHAPE_WATCHED)) return;
  if (!key_is_index(key)) caches_forget_key(key);
  else if (object == BUILTIN(ArrayPrototype) || object == BUILTIN(ObjectPrototype)) array_chain_is_clean = false;
}

void own_write(Value object, Key key, const Place *place, Value value) {
  if (place->rep == FIELD_INT && is_int(value)) {
    *place->slot = unbox_int(value);
  } else if (place->rep == FIELD_DOUBLE && is_number(value)) {
    *place->slot = bits_of_double(unbox_number(value));
  } else {
    if (place->rep != FIELD_BOXED) loosen(object);
    gc_store(place->slot, value);
    note_change(object, key);
  }
}

void own_extend(Value object, Shape *next, Value value) {
  unsigned index = next->count - 1;
  Value *fields = as_object(object)->fields;
  shape_in_use = next;
  if (shape_of(object)->int_fields | shape_of(object)->double_fields) loosen(object);
  if (index == next->capacity) {
    if (index > 0) note_overflow(next);
    Value overflow = rt_new_values(4, 0);
    as_storage(overflow)->items[0] = fields[0];
    gc_store(&fields[0], overflow);
  } else if (index > next->capacity && overflow_position(next, index) >= storage_capacity(fields[0])) {
    gc_store(&fields[0], rt_copy_values(fields[0], storage_capacity(fields[0]) * 2));
  }
  set_shape(object, next);
  gc_store(shaped_slot(object, next, index), value);
}

static void note_new_keys(Value object, Key key) {
  if (shape_of(object)->flags & SHAPE_WATCHED) key_list_epoch++;
  note_change(object, key);
}

void own_add(Value object, Key key, Value value, unsigned attrs) {
  shapes_collect_if_due();
  Shape *shape = loosen(object);
  if (!(shape->flags & SHAPE_DICTIONARY)) {
    bool may_be_computed = attrs == ATTR_DEFAULT && !key_is_private(key);
    Shape *next = key_is_index(key) ? NULL : shape_try_add(shape, key, attrs, may_be_computed);
    if (next) return own_extend(object, next, value);
    object_make_dictionary(object);
  }
  set_table(object, dictionary_add(table_of(object), key, value, attrs));
  note_new_keys(object, key);
}

static Shape *root_of(Shape *shape) {
  while (shape->parent) shape = shape->parent;
  return shape;
}

void own_replace(Value object, Key key, Value value, unsigned attrs) {
  // Other attributes cost a new shape for each later property.
  if (shape_of(object)->count > MAX_SHAPED_PROPERTIES) object_make_dictionary(object);
  Place place;
  own_find(object, key, &place);
  if (place.attrs != attrs && place.index < 0) {
    dictionary_set_attrs(table_of(object), dictionary_find(table_of(object), key), attrs);
    note_new_keys(object, key);
  } else if (place.attrs != attrs) {
    Shape *shape = loosen(object);
    set_shape(object, shape_rebuild(shape, root_of(shape), place.index, attrs));
    place.rep = FIELD_BOXED;
  }
  own_write(object, key, &place, value);
}

void own_remove(Value object, Key key) {
  Shape *shape = loosen(object);
  if (shape->key == key && shape->count != shape->capacity + 1) {
    *shaped_slot(object, shape, shape->count - 1) = 0;
    return set_shape(object, shape->parent);
  }
  object_make_dictionary(object);
  set_table(object, dictionary_remove(table_of(object), key));
  note_new_keys(object, key);
}

void own_restrict(Value object, unsigned removed) {
  Shape *shape = loosen(object);
  if (!(shape->flags & SHAPE_DICTIONARY)) {
    Shape *root = shape_root(shape->proto, shape->kind, shape->words, SHAPE_NOT_EXTENSIBLE);
    return set_shape(object, shape_restrict(shape, root, removed));
  }
  object_reroot(object, shape->proto, SHAPE_NOT_EXTENSIBLE);
  FOR_EACH_ENTRY(entry, table_of(object)) {
    if (key_is_private(entry->key)) continue;
    dictionary_set_attrs(table_of(object), entry, entry->attrs & ~removed);
    note_change(object, entry->key);
  }
}

Value own_list(Value object) {
  object_materialize(object);
  if (shape_of(object)->flags & SHAPE_DICTIONARY) {
    Value keys = array_allocate(KIND_ARRAY_ANY, dictionary_count(table_of(object)));
    FOR_EACH_ENTRY(entry, table_of(object)) as_array(keys)->elements[as_array(keys)->length++] = entry->key;
    return keys;
  }
  Value keys = array_allocate(KIND_ARRAY_ANY, shape_of(object)->count);
  as_array(keys)->length = shape_of(object)->count;
  for (Shape *node = shape_boxed(shape_of(object)); node->count > 0; node = node->parent) {
    as_array(keys)->elements[node->count - 1] = node->key;
  }
  return keys;
}

static Value add_to_table(Value table, Value object, const Shape *node) {
  if (node->count == 0) return table;
  table = add_to_table(table, object, node->parent);
  return dictionary_add(table, node->key, *shaped_slot(object, shape_of(object), node->count - 1), node->attrs);
}

void object_make_dictionary(Value object) {
  Shape *shape = loosen(object);
  if (shape->flags & SHAPE_DICTIONARY) return;
  Value table = add_to_table(dictionary_create(shape->count + 1), object, shape);
  for (unsigned i = 0; i < shape->capacity; i++) as_object(object)->fields[i] = 0;
  set_table(object, table);
  set_shape(object,
            shape_root(shape->proto, shape->kind, shape->words, (shape->flags & INHERITED_FLAGS) | SHAPE_DICTIONARY));
}

void object_make_prototype(Value object) {
  if (object == NULL_VALUE || shape_of(object)->flags & SHAPE_WATCHED) return;
  shapes_collect_if_due();
  if (is_array(object)) array_make_sparse(object, false);
  object_make_dictionary(object);
  set_shape(object, shape_unique(shape_of(object)));
}

void object_reroot(Value object, Value proto, unsigned added_flags) {
  object_make_prototype(proto);
  Shape *shape = loosen(object);
  if (!(shape->flags & SHAPE_WATCHED)) {
    Shape *root = shape_root(proto, shape->kind, shape->words, (shape->flags & INHERITED_FLAGS) | added_flags);
    return set_shape(object, shape_rebuild(shape, root, -1, 0));
  }
  shape->flags |= added_flags;
  if (shape->proto == proto) return;
  shape->proto = proto;
  gc_remember_outside(&shape->proto);
  if (object == BUILTIN(ArrayPrototype)) array_chain_is_clean = false;
  key_list_epoch++;
  caches_forget_all();
}
