// A dictionary is one storage: this head, a power of two of buckets, then as many entries.
#include "object/shape.h"

typedef struct Dictionary {
  Header header;
  Value used, live, size; // boxed; `used` counts removed entries too
  Value buckets[];        // 1 + the position of the first entry, or 0
} Dictionary;

#define HEAD_WORDS 3
#define ENTRY_WORDS (sizeof(DictionaryEntry) / sizeof(Value))

static Dictionary *as_dictionary(Value table) { return (Dictionary *)table; }
static uint32_t size_of(Value table) { return (uint32_t)as_dictionary(table)->size; }
static Value *bucket_of(Value table, Key key) {
  return &as_dictionary(table)->buckets[key_hash(key) & (size_of(table) - 1)];
}

uint32_t dictionary_used(Value table) { return (uint32_t)as_dictionary(table)->used; }

DictionaryEntry *dictionary_entries(Value table) {
  return (DictionaryEntry *)(as_dictionary(table)->buckets + size_of(table));
}

Value dictionary_create(uint32_t count) {
  uint32_t size = 4;
  while (size < count) size *= 2;
  Value table = rt_new_values(HEAD_WORDS + (int64_t)size * (1 + ENTRY_WORDS), 0);
  as_dictionary(table)->used = as_dictionary(table)->live = box_int32(0);
  as_dictionary(table)->size = box_int32(size);
  return table;
}

DictionaryEntry *dictionary_find(Value table, Key key) {
  DictionaryEntry *entries = dictionary_entries(table);
  for (uint32_t at = *bucket_of(table, key); at; at = entries[at - 1].next) {
    if (entries[at - 1].key == key) return &entries[at - 1];
  }
  return NULL;
}

static void append(Value table, Key key, Value value, unsigned attrs) {
  DictionaryEntry *entry = dictionary_entries(table) + dictionary_used(table);
  Value *bucket = bucket_of(table, key);
  *entry = (DictionaryEntry){key, value, *bucket, attrs, INT_TAG >> 48};
  gc_barrier(&entry->value, value);
  *bucket = (uint32_t)++as_dictionary(table)->used;
  as_dictionary(table)->live++;
}

Value dictionary_add(Value table, Key key, Value value, unsigned attrs) {
  if (dictionary_used(table) == size_of(table)) {
    uint32_t live = (uint32_t)as_dictionary(table)->live;
    Value larger = dictionary_create(live + live / 2 + 1);
    for (DictionaryEntry *entry = dictionary_entries(table), *end = entry + size_of(table); entry < end; entry++) {
      if (entry->key != HOLE) append(larger, entry->key, entry->value, entry->attrs);
    }
    table = larger;
  }
  append(table, key, value, attrs);
  return table;
}

void dictionary_remove(Value table, Key key) {
  DictionaryEntry *entry = dictionary_find(table, key);
  entry->key = entry->value = HOLE;
  as_dictionary(table)->live--;
}
