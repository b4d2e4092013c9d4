// Own properties: where they are kept, and how an object moves between shapes as they change.
#include "heap/space.h"
#include "object/shape.h"

#define DEFAULT_OBJECT_WORDS 5
#define INHERITED_FLAGS (SHAPE_DICTIONARY | SHAPE_NOT_EXTENSIBLE | SHAPE_FIXED_LENGTH)

Value rt_new_values(int64_t count, Value filler) {
  if (count == 0) count = 1;
  Storage *storage = gc_allocate((count + 1) * sizeof(Value));
  storage->header.word = HEADER(count, KIND_VALUES);
  for (int64_t i = 0; i < count; i++) storage->items[i] = filler;
  return (Value)storage;
}

Value rt_copy_values(Value source, int64_t count) {
  Value copy = rt_new_values(count, 0);
  uint32_t kept = storage_capacity(source) < count ? storage_capacity(source) : count;
  __builtin_memcpy(as_storage(copy)->items, as_storage(source)->items, kept * sizeof(Value));
  return copy;
}

Value object_allocate(Shape *shape) {
  shape_in_use = shape;
  Object *object = gc_allocate_small(shape->words * sizeof(Value));
  object->header.word = HEADER(shape, shape->kind);
  object->fields[0] = 0;
  for (unsigned i = 1; i + 1 < shape->words; i++) object->fields[i] = UNDEFINED;
  return (Value)object;
}

Value rt_create_with_slots(int64_t kind, Value proto, int64_t slot_count) {
  object_make_prototype(proto);
  return object_allocate(shape_root(proto, kind, 2 + slot_count, 0));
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
  set_shape(object, shape_root(shape->proto, KIND_FUNCTION, shape->words, 0));
  function_add_own_properties(object);
}

static Value *slot_of(Value object, const Shape *shape, unsigned index) {
  Value *fields = as_object(object)->fields;
  return is_inline_property(shape, index) ? &fields[index]
                                          : &as_storage(fields[0])->items[overflow_position(shape, index)];
}

static FieldRep rep_of(const Shape *shape, unsigned index) {
  if (!(shape->flags & SHAPE_TYPED)) return FIELD_BOXED;
  return shape->int_fields >> index & 1 ? FIELD_INT : shape->double_fields >> index & 1 ? FIELD_DOUBLE : FIELD_BOXED;
}

bool own_find(Value object, Key key, Place *place) {
  Shape *shape = shape_of(object);
  if (unlikely(shape->flags & SHAPE_LAZY)) {
    bool plain_function = !(shape->flags & SHAPE_WATCHED);
    if (plain_function && key != ATOM(length) && key != ATOM(name) && key != ATOM(prototype)) return false;
    object_materialize(object);
    shape = shape_of(object);
  }
  if (shape->flags & SHAPE_DICTIONARY) {
    DictionaryEntry *entry = dictionary_find(as_object(object)->fields[0], key);
    if (entry) *place = (Place){&entry->value, entry->attrs, -1, FIELD_BOXED};
    return entry;
  }
  const Shape *node = shape_find(shape, key);
  if (!node) return false;
  int index = node->count - 1;
  *place = (Place){slot_of(object, shape, index), node->attrs, index, rep_of(shape, index)};
  return true;
}

Value own_read(const Place *place) {
  Value word = *place->slot;
  return place->rep == FIELD_BOXED ? word : place->rep == FIELD_INT ? box_int(word) : box_double(double_of_bits(word));
}

// Gives an object with a typed shape, or with properties yet to be made, an ordinary shape.
static Shape *loosen(Value object) {
  object_materialize(object);
  Shape *shape = shape_of(object);
  if (!(shape->flags & SHAPE_TYPED)) return shape;
  Value *fields = as_object(object)->fields;
  for (unsigned i = 0; i < shape->count; i++)
    fields[i] = own_read(&(Place){.slot = &fields[i], .rep = rep_of(shape, i)});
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
  if (index == next->capacity) {
    Value overflow = rt_new_values(4, 0);
    as_storage(overflow)->items[0] = fields[0];
    gc_store(&fields[0], overflow);
  } else if (index > next->capacity && overflow_position(next, index) >= storage_capacity(fields[0])) {
    gc_store(&fields[0], rt_copy_values(fields[0], storage_capacity(fields[0]) * 2));
  }
  set_shape(object, next);
  gc_store(slot_of(object, next, index), value);
}

void own_add(Value object, Key key, Value value, unsigned attrs) {
  Shape *shape = loosen(object);
  if (!(shape->flags & SHAPE_DICTIONARY) && !key_is_index(key) && shape->count < MAX_SHAPED_PROPERTIES) {
    return own_extend(object, shape_add(shape, key, attrs), value);
  }
  object_make_dictionary(object);
  Value *table = &as_object(object)->fields[0];
  gc_store(table, dictionary_add(*table, key, value, attrs));
  note_change(object, key);
}

static Shape *root_of(Shape *shape) {
  while (shape->parent) shape = shape->parent;
  return shape;
}

void own_replace(Value object, Key key, Value value, unsigned attrs) {
  Place place;
  own_find(object, key, &place);
  if (place.attrs != attrs && place.index < 0) {
    dictionary_find(as_object(object)->fields[0], key)->attrs = attrs;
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
    *slot_of(object, shape, shape->count - 1) = 0;
    return set_shape(object, shape->parent);
  }
  object_make_dictionary(object);
  dictionary_remove(as_object(object)->fields[0], key);
  note_change(object, key);
}

Value own_list(Value object) {
  object_materialize(object);
  if (shape_of(object)->flags & SHAPE_DICTIONARY) {
    Value keys = array_allocate(KIND_ARRAY_ANY, dictionary_used(as_object(object)->fields[0]));
    Value table = as_object(object)->fields[0];
    for (DictionaryEntry *entry = dictionary_entries(table), *end = entry + dictionary_used(table); entry < end;
         entry++) {
      if (entry->key != HOLE) as_array(keys)->elements[as_array(keys)->length++] = entry->key;
    }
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
  return dictionary_add(table, node->key, *slot_of(object, shape_of(object), node->count - 1), node->attrs);
}

void object_make_dictionary(Value object) {
  Shape *shape = loosen(object);
  if (shape->flags & SHAPE_DICTIONARY) return;
  Value table = add_to_table(dictionary_create(shape->count + 1), object, shape);
  for (unsigned i = 0; i < shape->capacity; i++) as_object(object)->fields[i] = 0;
  gc_store(&as_object(object)->fields[0], table);
  set_shape(object,
            shape_root(shape->proto, shape->kind, shape->words, (shape->flags & INHERITED_FLAGS) | SHAPE_DICTIONARY));
}

void object_make_prototype(Value object) {
  if (object == NULL_VALUE || shape_of(object)->flags & SHAPE_WATCHED) return;
  if (is_array(object)) array_make_sparse(object);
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
  caches_forget_all();
}
