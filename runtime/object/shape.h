// Shapes, and the storage of own properties under them. Private to the object model.
#pragma once
#include "object/object.h"

#define MAX_SHAPED_PROPERTIES 128
#define MAX_INLINE_FIELDS 62

// `proto` must have been through object_make_prototype. Nothing here can collect, so the caller may
// hold a shape until its next allocation; after that, only an object or a cache keeps one alive.
Shape *shape_root(Value proto, unsigned kind, unsigned words, unsigned flags);
Shape *shape_add(Shape *parent, Key key, unsigned attrs);
Shape *shape_unique(const Shape *like);
// The same properties on another root, with the attributes of property `index` replaced (-1 for none).
Shape *shape_rebuild(Shape *shape, Shape *root, int index, unsigned attrs);
// The all-boxed shape with the same properties: the shape itself unless it is typed.
Shape *shape_boxed(Shape *shape);
// The node that added `key`, or NULL. The property's index is its `count - 1`.
Shape *shape_find(Shape *shape, Key key);
// Keeps a shape alive across the allocation of its first object.
extern Shape *shape_in_use;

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

bool own_find(Value object, Key key, Place *place);
Value own_read(const Place *place);
void own_write(Value object, Key key, const Place *place, Value value);
void own_add(Value object, Key key, Value value, unsigned attrs);
// Moves to `next`, a child of the object's shape, and stores the new property.
void own_extend(Value object, Shape *next, Value value);
void own_replace(Value object, Key key, Value value, unsigned attrs);
void own_remove(Value object, Key key);
// Every own key in storage, in order of creation, as an array of keys.
Value own_list(Value object);

void object_materialize(Value object);
void object_make_dictionary(Value object);
void object_make_prototype(Value object);
// Gives the object another prototype or more flags, and keeps its properties.
void object_reroot(Value object, Value proto, unsigned added_flags);
void function_add_own_properties(Value function);
void bound_add_own_properties(Value bound);

// rt_call or rt_construct.
typedef Value Invoker(Value callee, Value self, int argc, const Value *argv);

// Arguments go on the stack, where a list that is too long overflows as it does under Node.
INLINE void check_stack_room(size_t count) {
  if (unlikely((uintptr_t)__builtin_frame_address(0) < rt_stack_limit + count * sizeof(Value)))
    rt_throw_stack_overflow();
}

// Empties every cache that relies on what watched objects have under `key`, or under any key.
void caches_forget_key(Key key);
void caches_forget_all(void);

// A hash table from keys to properties that keeps the order of insertion.
typedef struct DictionaryEntry {
  Key key; // the hole once it is removed
  Value value;
  uint32_t next; // 1 + the position of the next entry in its bucket
  uint16_t attrs;
  uint16_t tag; // makes this word look like an int32 to the collector
} DictionaryEntry;

Value dictionary_create(uint32_t count);
DictionaryEntry *dictionary_find(Value table, Key key);
// The key must be new. Returns the table, which is a new one if the old one was full.
Value dictionary_add(Value table, Key key, Value value, unsigned attrs);
void dictionary_remove(Value table, Key key);
uint32_t dictionary_used(Value table);
DictionaryEntry *dictionary_entries(Value table);
