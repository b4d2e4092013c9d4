// What a key means for one shape, remembered at a site or in a shared table. Private to the object model.
#pragma once
#include "object/shape.h"

typedef enum {
  UNCACHEABLE,
  INLINE_BOXED,
  INLINE_INT,
  INLINE_DOUBLE,
  OVERFLOW_BOXED,
  // An entry of any kind from here on is emptied when its key is written to a watched object.
  CONSTANT, // `index` is 1 if no object has the key
  ACCESSOR, // inherited; `value` is the getter or the setter
  ADD,      // `value` is the next shape; `index` is 1 + the field, if a store to it is all that is needed
  ARRAY_LENGTH,
  STRING_LENGTH,
  ARGUMENTS_LENGTH,
  INLINE_ACCESSOR, // own; `index` is as for a boxed field, which holds the getter and the setter
  OVERFLOW_ACCESSOR,
  IN_TABLE, // the object is a dictionary, which may or may not have the key; `index` is where it last was
  VARIABLE, // a data property of the watched object in `value`; `index` is where it last was
} Access;

// For the entry of a read, other than UNCACHEABLE and IN_TABLE: whether the object or a prototype has the key.
INLINE bool finds_key(const CacheEntry *entry) { return entry->access != CONSTANT || entry->index == 0; }

INLINE bool is_own_accessor_entry(const CacheEntry *entry) {
  return entry->access == INLINE_ACCESSOR || entry->access == OVERFLOW_ACCESSOR;
}

INLINE bool is_accessor_entry(const CacheEntry *entry) {
  return entry->access == ACCESSOR || is_own_accessor_entry(entry);
}

typedef enum { FOR_GET, FOR_SET, FOR_DEFINE } Purpose;

// The getter for a read, and the setter for a write.
INLINE Value accessor_of(const CacheEntry *entry, Value object, Purpose purpose) {
  if (entry->access == ACCESSOR) return entry->value;
  const Value *fields = as_object(object)->fields;
  Value pair = entry->access == INLINE_ACCESSOR ? fields[entry->index] : rt_item(fields[0], entry->index);
  return rt_item(pair, purpose == FOR_SET);
}

typedef struct SharedEntry {
  CacheEntry entry;
  Value tag;      // the key plus the purpose
  uint64_t epoch; // of the key's bucket, when the entry was made
} SharedEntry;

// The sites for keys with one hash. `armed`: some entry relies on watched objects. `epoch` counts how
// often such entries were emptied.
typedef struct KeyBucket {
  Cache *sites;
  uint32_t epoch;
  bool armed;
} KeyBucket;

#define KEY_BUCKET_BITS 10
#define KEY_BUCKET_COUNT (1 << KEY_BUCKET_BITS)
#define SHARED_BITS 13

// Changes whenever what caches have learnt from watched objects may have.
extern uint64_t protector_epoch;

extern KeyBucket key_buckets[KEY_BUCKET_COUNT];
// In pairs: a new entry pushes the first of its pair into the second place.
extern SharedEntry shared_entries[1 << SHARED_BITS];

INLINE KeyBucket *bucket_of_key(Key key) { return &key_buckets[(uint32_t)key * 0x9e3779b1 >> (32 - KEY_BUCKET_BITS)]; }

INLINE SharedEntry *shared_pair(uint32_t shape, Value tag) {
  return &shared_entries[((uint32_t)tag + shape * 9) * 0x9e3779b1 >> (33 - SHARED_BITS) << 1];
}

// NULL if nothing is known, or if the site is empty and so should be filled. `site` is NULL where the key varies.
INLINE const CacheEntry *cache_probe(uint32_t shape, Key key, const Cache *site, Purpose purpose) {
  if (likely(site)) {
    if (likely(site->first.shape == shape)) return &site->first;
    if (unlikely(site->first.shape == 0)) return NULL;
  }
  Value tag = key + purpose;
  const SharedEntry *slot = shared_pair(shape, tag);
  if (unlikely(slot->entry.shape != shape || slot->tag != tag)) {
    slot++;
    if (slot->entry.shape != shape || slot->tag != tag) return NULL;
  }
  return slot->entry.access < CONSTANT || slot->epoch == bucket_of_key(key)->epoch ? &slot->entry : NULL;
}

// Looks the key up and remembers the answer. It runs no JavaScript, but may allocate.
const CacheEntry *cache_fill(Value object, Key key, Cache *site, Purpose purpose);

// Looks at one in so many reads from tables. It may allocate.
#define READS_BETWEEN_SAMPLES 101
extern unsigned table_reads;
void cache_sample_table(Value object);

// Puts an entry of the shared table in a site that has another, if the site's list allows it.
COLD void cache_replace(Cache *site, const CacheEntry *entry, Key key);

// The same as `cache_probe`, but a site that keeps missing takes the shape that it meets now: the first may be history.
INLINE const CacheEntry *cache_probe_and_learn(uint32_t shape, Key key, Cache *site, Purpose purpose) {
  if (likely(site && site->first.shape == shape)) return &site->first;
  const CacheEntry *entry = cache_probe(shape, key, site, purpose);
  if (entry && site && unlikely(++site->misses == 0)) cache_replace(site, entry, key);
  return entry;
}

// The entry holds until the next allocation or lookup. `key` is no index, and `object` is not nullish.
INLINE const CacheEntry *cache_find(Value object, Key key, Cache *site, Purpose purpose) {
  const CacheEntry *entry = cache_probe(shape_id(shape_of_value(object)), key, site, purpose);
  return likely(entry) ? entry : cache_fill(object, key, site, purpose);
}

// The dictionary's property, or NULL. The entry remembers where it was, which is where it is most likely to be next.
INLINE DictionaryEntry *find_in_table(const CacheEntry *entry, Value object, Key key) {
  Value table = table_of(object);
  DictionaryEntry *properties = dictionary_entries(table);
  if (likely(entry->index < dictionary_used(table) && properties[entry->index].key == key))
    return &properties[entry->index];
  DictionaryEntry *property = dictionary_find(table, key);
  if (property) ((CacheEntry *)entry)->index = property - properties;
  return property;
}

// The hole unless it is where it last was.
INLINE Value remembered_variable(const CacheEntry *entry, Key key) {
  Value table = table_of(entry->value);
  const DictionaryEntry *property = dictionary_entries(table) + entry->index;
  return entry->index < dictionary_used(table) && property->key == key ? property->value : HOLE;
}

// The hole unless the entry, which may be NULL, settles the read.
INLINE Value cached_value(const CacheEntry *entry, Value object, Key key) {
  if (unlikely(!entry)) return HOLE;
  const Value *fields = as_object(object)->fields;
  if (likely(entry->access == INLINE_BOXED)) return fields[entry->index];
  if (entry->access == CONSTANT) return entry->value;
  if (entry->access == OVERFLOW_BOXED) return rt_item(fields[0], entry->index);
  if (entry->access == INLINE_INT) return box_int(fields[entry->index]);
  if (entry->access == INLINE_DOUBLE) return box_double(double_of_bits(fields[entry->index]));
  if (entry->access == VARIABLE) return remembered_variable(entry, key);
  return entry->access == ARRAY_LENGTH ? box_int(as_array(object)->length) : HOLE;
}

// The hole unless the dictionary has a data property with this key, which the program spells out.
INLINE Value read_from_table(const CacheEntry *entry, Value object, Key key) {
  const DictionaryEntry *property = find_in_table(entry, object, key);
  if (!property || property->attrs & ATTR_ACCESSOR) return HOLE;
  Value value = property->value;
  if (unlikely(++table_reads >= READS_BETWEEN_SAMPLES)) cache_sample_table(object);
  return value;
}

// False unless the entry, which may be NULL, says that the write is one store to a boxed field.
INLINE bool write_inline_field(const CacheEntry *entry, Value object, Value value) {
  if (!entry || (entry->access != INLINE_BOXED && (entry->access != ADD || !entry->index))) return false;
  if (entry->access == ADD) set_shape(object, (Shape *)entry->value);
  gc_store(&as_object(object)->fields[entry->index - (entry->access == ADD)], value);
  return true;
}

// The shared table has entries only for keys, so a name that is none finds nothing there. A tag is a key plus
// a purpose, and no cell lies within a purpose of another.
INLINE const CacheEntry *shared_entry(Value object, Value name) {
  return likely(is_cell(object | name)) ? cache_probe(header_of(object)->shape, name, NULL, FOR_GET) : NULL;
}

// Assigns or defines, unless that would run JavaScript or fail. Returns whether it did.
bool write_quietly(Value object, Key key, Value value, Purpose purpose);
