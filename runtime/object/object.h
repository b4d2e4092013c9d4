// Objects as the specification sees them: keys, descriptors and the internal methods.
#pragma once
#include "ingot.h"
#include "keyed_hash.h"

// A key is an atom, a symbol, or an array index boxed by box_int. Equal keys are equal words.
typedef Value Key;
#define MAX_ARRAY_INDEX 0xfffffffe

INLINE bool key_is_index(Key key) { return is_number(key); }
INLINE uint32_t key_index(Key key) { return (uint32_t)unbox_int(key); }
INLINE bool key_is_private(Key key) { return is_cell(key) && header_of(key)->flags & TEXT_PRIVATE; }
// Atoms and symbols never move, so their addresses serve.
INLINE uint32_t key_hash(Key key) {
  // Neighbouring indices get neighbouring hashes, which keeps a walk over them in the cache.
  return key_is_index(key) ? (uint32_t)key + hash_word(key >> 6) : hash_word(key);
}

// True of an atom and of a small index, which are most keys.
INLINE bool is_key(Value value) {
  return is_cell(value) ? kind_of(value) == KIND_STRING && header_of(value)->flags & TEXT_ATOM
                        : is_int32(value) && (int32_t)value >= 0;
}

INLINE Key to_key(Value value) { return is_key(value) ? value : rt_to_key(value); }

// `flags` holds Attr bits. A field that is absent is undefined.
typedef struct Descriptor {
  Value value, getter, setter;
  unsigned flags;
} Descriptor;

INLINE Descriptor data_descriptor(Value value, unsigned attrs) {
  return (Descriptor){value, UNDEFINED, UNDEFINED, attrs | ATTR_HAS_DATA};
}

// The internal methods. A descriptor that is found is complete.
bool object_get_own(Value object, Key key, Descriptor *found);
bool object_define(Value object, Key key, const Descriptor *wanted);
bool object_delete(Value object, Key key);
// These start at `object`, which may be a primitive other than null and undefined.
bool object_has(Value object, Key key), object_has_uncached(Value object, Key key);
Value object_get(Value object, Key key, Value receiver);
bool object_set(Value object, Key key, Value value, Value receiver);
Value rt_own_keys(Value object);
Value rt_get_prototype(Value object);
bool rt_set_prototype(Value object, Value proto);
bool rt_is_extensible(Value object);
bool rt_prevent_extensions(Value object);

// Whether the object has an own property with this key, and it is enumerable.
INLINE bool object_has_enumerable(Value object, Key key) {
  Descriptor found;
  return object_get_own(object, key, &found) && found.flags & ATTR_ENUMERABLE;
}

bool ordinary_get_own(Value object, Key key, Descriptor *found);
bool ordinary_define(Value object, Key key, const Descriptor *wanted);
bool ordinary_delete(Value object, Key key);
// The last steps of OrdinarySet, once a writable data property or nothing has been found.
bool ordinary_set_on_receiver(Value receiver, Key key, Value value);
bool descriptor_is_compatible(const Descriptor *wanted, const Descriptor *current);

// How a kind of object departs from the ordinary, for the keys that it claims. `get`, `set` and `has`
// may be NULL, which gives the ordinary algorithm over `get_own`.
typedef struct Exotic {
  bool (*claims)(Value object, Key key);
  bool (*get_own)(Value object, Key key, Descriptor *found);
  bool (*define)(Value object, Key key, const Descriptor *wanted);
  bool (*remove)(Value object, Key key);
  Value (*get)(Value object, Key key, Value receiver);
  bool (*set)(Value object, Key key, Value value, Value receiver);
  bool (*has)(Value object, Key key);
  // Appends the indices that are not in ordinary storage, as strings.
  void (*list_indices)(Value object, Value keys);
} Exotic;

extern const Exotic array_exotic, string_exotic, typed_array_exotic, scripted_exotic;

INLINE bool may_be_exotic(Value cell) {
  unsigned kind = kind_of(cell);
  return kind != KIND_OBJECT && kind != KIND_FUNCTION && kind <= KIND_STRING_OBJECT;
}

// NULL for an ordinary kind.
const Exotic *exotic_of(Value cell);

// NULL if the object treats this key in the ordinary way.
INLINE const Exotic *exotic_for(Value object, Key key) {
  const Exotic *exotic = is_cell(object) && may_be_exotic(object) ? exotic_of(object) : NULL;
  return exotic && exotic->claims(object, key) ? exotic : NULL;
}

INLINE bool is_scripted(Value object) { return has_kind_between(object, KIND_CALLABLE_PROXY, KIND_SCRIPTED); }

Value scripted_own_keys(Value object), scripted_get_prototype(Value object);
bool scripted_set_prototype(Value object, Value proto);
bool scripted_is_extensible(Value object), scripted_prevent_extensions(Value object);

// The shape that stands for any value but null and undefined.
INLINE Shape *shape_of_value(Value v) {
  return is_cell(v) ? shape_of(v) : is_number(v) ? &number_shape : &boolean_shape;
}

// An object with `slot_count` internal slots, all undefined.
Value rt_create_with_slots(int64_t kind, Value proto, int64_t slot_count);
Value rt_create_object(Value proto);
Value object_allocate(Shape *shape);

// Arrays.
Value array_allocate(unsigned kind, uint32_t capacity);
// An array that is about to be frozen keeps its storage too, for reading.
void array_make_sparse(Value array, bool is_frozen);
// A plain array keeps this shape once it is frozen, and needs no table, for as long as it is only read.
extern Shape frozen_array_shape;
void array_freeze_plain(Value array);

// The hole unless the object is a frozen array that has this element in its storage.
INLINE Value frozen_element(Value cell, uint64_t index) {
  const Array *array = as_array(cell);
  return kind_of(cell) == KIND_ARRAY_SPARSE && array->elements && index < array->length ? array->elements[index] : HOLE;
}

// An `arguments` object keeps this shape, and its values in a dense array, for as long as it is only read.
extern Shape arguments_shape;
INLINE Value arguments_list(Value arguments) { return rt_slot(arguments, 0); }

// Whether the value is a dense or frozen array, or an untouched `arguments`, with an element at `key`.
INLINE bool has_plain_element(Value object, Key key) {
  if (is_int32(key) && is_cell(object) && frozen_element(object, (uint32_t)key) != HOLE) return true;
  if (has_shape(object, &arguments_shape)) object = arguments_list(object);
  return is_int32(key) && is_dense_array(object) && (uint32_t)key < as_array(object)->length &&
         dense_element(object, (uint32_t)key) != HOLE;
}

// The same as Misuse in stdlib/es/error/misuse.ts.
typedef enum { MISUSE_CALL, MISUSE_CONSTRUCT, MISUSE_ITERATE } Misuse;

// Throws "a.b is not a function" or its kin, naming the expression at the call that returns to the address.
NORETURN void throw_misused(Misuse misuse, Value value, const void *return_address);

// The SourcePosition of the call that returns to this address; undefined outside the program's own code.
Value position_of_call(const void *return_address);

NORETURN void throw_failed_set(Value object, Key key);
