#include "object/dictionary.h"

#define HEAD_WORDS (sizeof(Dictionary) / sizeof(Value) - 1)
#define ENTRY_WORDS (sizeof(DictionaryEntry) / sizeof(Value))
#define MIN_SIZE 4
#define MIN_SIZE_TO_SHRINK 64

Value dictionary_create(uint32_t count) {
  uint32_t size = MIN_SIZE;
  while (size < count) size *= 2;
  size_t words = HEAD_WORDS + (size_t)size * (1 + ENTRY_WORDS);
  Dictionary *table = gc_allocate((1 + words) * sizeof(Value));
  *table =
      (Dictionary){{STORAGE_HEADER(words, KIND_VALUES)}, box_int32(0), box_int32(0), box_int32(size), box_int32(0)};
  __builtin_memset(table->buckets, 0, (words - HEAD_WORDS) * sizeof(Value));
  return (Value)table;
}

void dictionary_set_attrs(Value table, DictionaryEntry *entry, unsigned attrs) {
  entry->attrs = attrs;
  as_dictionary(table)->held |= (key_is_index(entry->key) ? HELD_INDEX : 0) |
                                (attrs & ATTR_ENUMERABLE ? HELD_ENUMERABLE : 0) |
                                (attrs != ATTR_DEFAULT || key_is_private(entry->key) ? HELD_IRREGULAR : 0);
}

INLINE DictionaryEntry *append(Value table, Key key, Value value, unsigned attrs) {
  DictionaryEntry *entry = dictionary_entries(table) + dictionary_used(table);
  Value *bucket = dictionary_bucket(table, key);
  *entry = (DictionaryEntry){key, value, *bucket, attrs, 0, INT_TAG >> 48};
  *bucket = (uint32_t)++as_dictionary(table)->used;
  as_dictionary(table)->live++;
  return entry;
}

// Drops the removed entries, and leaves room for half as many again.
static Value rebuild(Value table) {
  Value rebuilt = dictionary_create(dictionary_count(table) + dictionary_count(table) / 2 + 1);
  FOR_EACH_ENTRY(entry, table) append(rebuilt, entry->key, entry->value, entry->attrs);
  as_dictionary(rebuilt)->held = as_dictionary(table)->held;
  return rebuilt;
}

Value dictionary_add(Value table, Key key, Value value, unsigned attrs) {
  if (unlikely(dictionary_used(table) == dictionary_size(table))) table = rebuild(table);
  DictionaryEntry *entry = append(table, key, value, attrs);
  gc_barrier(&entry->key, key);
  gc_barrier(&entry->value, value);
  dictionary_set_attrs(table, entry, attrs);
  return table;
}

// The entry leaves its chain, or a key that comes and goes would make that chain ever longer.
Value dictionary_remove(Value table, Key key) {
  DictionaryEntry *entries = dictionary_entries(table), *before = NULL;
  Value *bucket = dictionary_bucket(table, key);
  DictionaryEntry *entry = &entries[*bucket - 1];
  for (; entry->key != key; entry = &entries[entry->next - 1]) before = entry;
  if (before) before->next = entry->next;
  else *bucket = entry->next;
  entry->key = entry->value = HOLE;
  as_dictionary(table)->live--;
  uint32_t size = dictionary_size(table);
  return size >= MIN_SIZE_TO_SHRINK && dictionary_count(table) < size / 8 ? rebuild(table) : table;
}
