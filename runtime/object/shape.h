// Shapes, and the storage of own properties under them. Private to the object model.
#pragma once
#include "object/dictionary.h"

#define MAX_SHAPED_PROPERTIES 128
// A plain object with more is a namespace or a map, but an instance may be the state of a whole parser or machine.
#define MAX_INSTANCE_PROPERTIES 512
#define MAX_INLINE_FIELDS 62

// `proto` must have been through object_make_prototype. Nothing here can collect, so the caller may
// hold a shape until its next allocation; after that, only an object or a cache keeps one alive.
Shape *shape_root(Value proto, unsigned kind, unsigned words, unsigned flags);
Shape *shape_add(Shape *parent, Key key, unsigned attrs);
// NULL if the object had better become a dictionary.
Shape *shape_try_add(Shape *parent, Key key, unsigned attrs, bool key_is_computed);
Shape *shape_unique(const Shape *like);
// The same properties on another root, with the attributes of property `index` replaced (-1 for none).
Shape *shape_rebuild(Shape *shape, Shape *root, int index, unsigned attrs);
// The same properties on another root, without the attributes in `removed`. Private members keep theirs.
Shape *shape_restrict(Shape *shape, Shape *root, unsigned removed);
// The all-boxed shape with the same properties: the shape itself unless it is typed.
Shape *shape_boxed(Shape *shape);
// The node that added `key`, or NULL. The property's index is its `count - 1`.
Shape *shape_find(Shape *shape, Key key);
// Collects if many shapes were made since the last full collection, since nothing else counts them.
void shapes_collect_if_due(void);
// Keeps a shape alive across the allocation of its first object.
extern Shape *shape_in_use;

// Counts an object that has outgrown its fields, so that later ones of its constructor may get more.
void note_overflow(const Shape *shape);

INLINE Value allocate_object(Shape *shape) {
  size_t count = shape->words - 1;
  shape_in_use = shape;
  Object *object = gc_allocate_small((1 + count) * sizeof(Value));
  // Two words at a time from the end, which may take in the header. The barrier keeps the C compiler from making a
  // call.
  for (ptrdiff_t last = count; last > 0; last -= 2) {
    ((Value *)object)[last - 1] = ((Value *)object)[last] = UNDEFINED;
    __asm__("" : "+r"(last));
  }
  object->header.word = HEADER(shape, shape->kind);
  object->fields[0] = 0;
  return (Value)object;
}

INLINE void set_shape(Value object, const Shape *shape) { header_of(object)->shape = shape_id(shape); }

INLINE bool is_inline_property(const Shape *shape, unsigned index) {
  return shape->count <= shape->capacity || (index > 0 && index < shape->capacity);
}
INLINE unsigned overflow_position(const Shape *shape, unsigned index) {
  return shape->capacity == 0 || index == 0 ? index : index - shape->capacity + 1;
}

typedef enum { FIELD_BOXED, FIELD_INT, FIELD_DOUBLE } FieldRep;

// Where an own property is kept. An accessor's slot holds a storage of its getter and setter.
typedef struct Place {
  Value *slot;
  unsigned attrs;
  int index; // in the shape; -1 in a dictionary
  FieldRep rep;
} Place;

INLINE Value *shaped_slot(Value object, const Shape *shape, unsigned index) {
  Value *fields = as_object(object)->fields;
  return is_inline_property(shape, index) ? &fields[index]
                                          : &as_storage(fields[0])->items[overflow_position(shape, index)];
}

INLINE FieldRep rep_of(const Shape *shape, unsigned index) {
  if (!(shape->flags & SHAPE_TYPED)) return FIELD_BOXED;
  return shape->int_fields >> index & 1 ? FIELD_INT : shape->double_fields >> index & 1 ? FIELD_DOUBLE : FIELD_BOXED;
}

INLINE Value own_read(const Place *place) {
  Value word = *place->slot;
  return place->rep == FIELD_BOXED ? word : place->rep == FIELD_INT ? box_int(word) : box_double(double_of_bits(word));
}

INLINE Value shaped_value(Value object, const Shape *shape, unsigned index) {
  return own_read(&(Place){.slot = shaped_slot(object, shape, index), .rep = rep_of(shape, index)});
}

bool own_find(Value object, Key key, Place *place);
void own_write(Value object, Key key, const Place *place, Value value);
void own_add(Value object, Key key, Value value, unsigned attrs);
// Moves to `next`, a child of the object's shape or of its twin, and stores the new property.
void own_extend(Value object, Shape *next, Value value);
void own_replace(Value object, Key key, Value value, unsigned attrs);
void own_remove(Value object, Key key);
// Every own key in storage, in order of creation, as an array of keys.
Value own_list(Value object);

// Takes the attributes in `removed` from every property in storage, and forbids new ones.
void own_restrict(Value object, unsigned removed);

void object_materialize(Value object);
// Unboxes the fields that `typed` has unboxed and moves to it, if their values fit.
bool object_take_typed_shape(Value object, const Shape *typed);
void object_make_dictionary(Value object);
void object_make_prototype(Value object);
// Gives the object another prototype or more flags, and keeps its properties.
void object_reroot(Value object, Value proto, unsigned added_flags);
void function_add_own_properties(Value function);
void bound_add_own_properties(Value bound);
void arguments_add_own_properties(Value arguments);
void frozen_array_add_own_properties(Value array);

// Arguments go on the stack, where a list that is too long overflows as it does under Node.
INLINE void check_stack_room(size_t count) {
  if (unlikely((uintptr_t)__builtin_frame_address(0) < rt_stack_limit + count * sizeof(Value)))
    rt_throw_stack_overflow();
}

// Empties every cache that relies on what watched objects have under `key`, or under any key.
void caches_forget_key(Key key);
void caches_forget_all(void);

// Changes whenever the list of keys that a shape inherits may have.
extern uint64_t key_list_epoch;

INLINE Value table_of(Value object) { return as_object(object)->fields[0]; }
INLINE void set_table(Value object, Value table) { gc_store(&as_object(object)->fields[0], table); }

// A dictionary with its properties made, and nothing exotic about it. `object` is a cell.
INLINE bool is_plain_table(Value object) {
  return (shape_of(object)->flags & (SHAPE_DICTIONARY | SHAPE_LAZY)) == SHAPE_DICTIONARY && !may_be_exotic(object);
}

// Whether the object's own property under this key, if it has one, is in its table. A frozen array's elements are.
INLINE bool keeps_in_table(Value object, Key key) {
  if (kind_of(object) != KIND_ARRAY_SPARSE) return is_plain_table(object);
  return key_is_index(key) && !(shape_of(object)->flags & SHAPE_LAZY);
}

// The hole unless the dictionary has a data property with this key.
INLINE Value table_value(Value object, Key key) {
  const DictionaryEntry *entry = dictionary_find(table_of(object), key);
  return entry && !(entry->attrs & ATTR_ACCESSOR) ? entry->value : HOLE;
}
