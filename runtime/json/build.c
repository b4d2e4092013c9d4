// Records repeat their keys, so two small caches replace nearly all interning and shape transitions.
#include "json/build.h"
#include "object/shape.h"
#include "text/text.h"
#include "json/chunk.h"

#define CACHE_BITS 8
#define GOLDEN_RATIO 0x9e3779b97f4a7c15u

ROOT static Value recent_keys[1 << CACHE_BITS];

// Keeps no shape alive. An entry may have been freed or reused, so `describes` checks all of it.
static Shape *recent_shapes[1 << CACHE_BITS];

INLINE size_t cache_index(uint64_t hash) { return hash * GOLDEN_RATIO >> (64 - CACHE_BITS); }

static __attribute__((noinline)) Key find_key(const uint8_t *chars, size_t length, Value *entry) {
  const String *recent = as_string(*entry);
  if (recent && recent->length == length && __builtin_memcmp(recent->chars, chars, length) == 0) return *entry;
  Key key = string_to_key(string_from_latin1(chars, length));
  if (!key_is_index(key) && !string_is_wide(key)) *entry = key;
  return key;
}

Key json_key(const uint8_t *chars, size_t length) {
  uint64_t sample = length ? chars[0] | chars[length / 2] << 8 | chars[length - 1] << 16 | length << 24 : 0;
  Value *entry = &recent_keys[cache_index(sample)];
  const String *recent = as_string(*entry);
  if (likely(recent && recent->length == length) &&
      first_lane((Chunk)(load_chunk(recent->chars, length) != load_chunk(chars, length))) >= length)
    return *entry;
  return find_key(chars, length, entry);
}

static bool describes(const Shape *shape, const Value *pairs, size_t count) {
  if (!shape || shape->flags != SHAPE_DYNAMIC || shape->count != count || shape->capacity != count) return false;
  if (shape->proto != BUILTIN(ObjectPrototype)) return false;
  for (; count > 0; count--, shape = shape->parent) {
    if (shape->key != pairs[2 * count - 2]) return false;
  }
  return true;
}

// NULL if a key is an index or comes twice.
static Shape *exact_shape(const Value *pairs, size_t count) {
  shapes_collect_if_due();
  Shape *shape = shape_root(BUILTIN(ObjectPrototype), KIND_OBJECT, 1 + count, 0);
  for (size_t i = 0; i < count; i++) {
    Key key = pairs[2 * i];
    if (key_is_index(key) || shape_find(shape, key)) return NULL;
    shape = shape_add(shape, key, ATTR_DEFAULT);
  }
  return shape;
}

static Value build_stepwise(const Value *pairs, size_t count, bool as_dictionary) {
  Value object = rt_create_object(BUILTIN(ObjectPrototype));
  if (as_dictionary) object_make_dictionary(object);
  for (size_t i = 0; i < count; i++) rt_define_data(object, pairs[2 * i], pairs[2 * i + 1], ATTR_DEFAULT);
  return object;
}

// A new layout costs credit and a repeated one earns it, so objects that serve as maps, each with keys
// of its own, soon become dictionaries and cannot fill the shape pool.
Value json_object(const Value *pairs, size_t count, int64_t *shape_credit) {
  if (count == 0 || count > MAX_SHAPED_PROPERTIES) return build_stepwise(pairs, count, count > 0);
  uint64_t hash = 0;
  for (size_t i = 0; i < count; i++) hash = hash * 33 + pairs[2 * i];
  Shape **entry = &recent_shapes[cache_index(hash)], *shape = *entry;
  if (likely(describes(shape, pairs, count))) {
    *shape_credit += count;
  } else {
    if (*shape_credit < 0) return build_stepwise(pairs, count, true);
    *shape_credit -= count;
    shape = count <= MAX_INLINE_FIELDS ? exact_shape(pairs, count) : NULL;
    if (!shape) return build_stepwise(pairs, count, false);
    *entry = shape;
  }
  shape_in_use = shape;
  Object *object = gc_allocate_small((1 + count) * sizeof(Value));
  object->header.word = HEADER(shape, KIND_OBJECT);
  for (size_t i = 0; i < count; i++) object->fields[i] = pairs[2 * i + 1];
  return (Value)object;
}
