// A hash table from keys to properties that keeps the order of insertion. Private to the object model.
#pragma once
#include "object/object.h"

// A property that is assigned this often is a variable. Caches then stop holding its value.
#define MAX_WATCHED_REWRITES 8

typedef struct DictionaryEntry {
  Key key; // the hole once it is removed
  Value value;
  uint32_t next; // 1 + the position of the next entry in its bucket
  uint8_t attrs;
  uint8_t rewrites; // of a watched object's property; stops at MAX_WATCHED_REWRITES
  uint16_t tag;     // makes this word look like an int32 to the collector
} DictionaryEntry;

// What a table has held at some time. Removal clears none of these.
enum Held {
  HELD_INDEX = 1,
  HELD_ENUMERABLE = 2,
  HELD_IRREGULAR = 4, // a private key, or other attributes than an assignment gives
};

// One storage: this head, a power of two of buckets, then as many entries.
typedef struct Dictionary {
  Header header;
  Value used, live, size, held; // boxed; `used` counts removed entries too
  Value buckets[];              // 1 + the position of the first entry, or 0
} Dictionary;

INLINE Dictionary *as_dictionary(Value table) { return (Dictionary *)table; }
INLINE uint32_t dictionary_size(Value table) { return (uint32_t)as_dictionary(table)->size; }
INLINE uint32_t dictionary_used(Value table) { return (uint32_t)as_dictionary(table)->used; }
INLINE uint32_t dictionary_count(Value table) { return (uint32_t)as_dictionary(table)->live; }
INLINE bool dictionary_has_held(Value table, unsigned held) { return as_dictionary(table)->held & held; }

INLINE DictionaryEntry *dictionary_entries(Value table) {
  return (DictionaryEntry *)(as_dictionary(table)->buckets + dictionary_size(table));
}

INLINE Value *dictionary_bucket(Value table, Key key) {
  return &as_dictionary(table)->buckets[key_hash(key) & (dictionary_size(table) - 1)];
}

INLINE DictionaryEntry *dictionary_find(Value table, Key key) {
  DictionaryEntry *entries = dictionary_entries(table);
  for (uint32_t at = *dictionary_bucket(table, key); at; at = entries[at - 1].next) {
    if (entries[at - 1].key == key) return &entries[at - 1];
  }
  return NULL;
}

// The table must not change during the loop.
#define FOR_EACH_ENTRY(entry, table)                                                                                   \
  for (DictionaryEntry *entry = dictionary_entries(table), *end_ = entry + dictionary_used(table); entry < end_;       \
       entry++)                                                                                                        \
    if (entry->key != HOLE)

Value dictionary_create(uint32_t count);
// These two return the table, which is a new one if the old one was too full or too empty.
// The key must be new to the first, and present for the second.
Value dictionary_add(Value table, Key key, Value value, unsigned attrs);
Value dictionary_remove(Value table, Key key);
void dictionary_set_attrs(Value table, DictionaryEntry *entry, unsigned attrs);
