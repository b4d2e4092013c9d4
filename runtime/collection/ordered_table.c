// The hash table of Map and Set, which keeps the order of insertion.
//
// Entries are appended to a storage of values, and a deleted one becomes a hole until the next rebuild.
// They are found through an index of 32-bit buckets, probed linearly and never more than half full. A
// bucket has the entry's number in its low bits and the rest of the key's hash above them, so a probe
// reads almost no key but the right one.
//
// Entry 0 is no entry: its key is the hole, until a rebuild makes it point at the storage that took over.
// That is how an iterator finds its place again.
#include "collection/hash.h"
#include "collection/table.h"
#include "keyed_hash.h"
#include "number/bigint.h"
#include "text/text.h"
#include <string.h>

#define MIN_CAPACITY 4
#define MAX_CAPACITY (1 << 24)
// Names entry 0, so it matches no key, but does not end a probe.
#define TOMBSTONE 0x80000000u

INLINE uint32_t *buckets_of(const Table *table) { return (uint32_t *)as_storage(table->index)->items; }
INLINE uint32_t mask_of(const Table *table) { return storage_capacity(table->index) * 2 - 1; }

void assign_identity(Value key) {
  static uint32_t last;
  if (!is_object(key) || identity_of(key)) return;
  last = last % 0xffffff + 1;
  header_of(key)->word |= (uint64_t)last << IDENTITY_SHIFT;
}

// Gives equal numbers the same bits.
INLINE Value canonical_key(Value key) {
  if (likely(is_int32(key) || !is_number(key))) return key;
  double number = unbox_double(key);
  return number == 0 ? box_int32(0) : box_number(purify(number));
}

// May flatten a rope, which no key in a table is.
INLINE uint32_t hash_of(Value key) {
  if (!is_cell(key)) return hash_word(key);
  if (kind_of(key) == KIND_STRING) return string_hash(key);
  return unlikely(kind_of(key) == KIND_BIG_INT) ? bigint_hash(key) : scramble(identity_of(key));
}

// A string that was just looked up by its contents, and the key that it equalled. A `set` often follows a `get`.
ROOT static Value last_string, last_equal;

// For two keys that are different words.
INLINE bool same_contents(Value key, Value other) {
  if (!is_cell(key) || !has_kind(other, kind_of(key))) return false;
  if (kind_of(key) != KIND_STRING) return kind_of(key) == KIND_BIG_INT && bigints_equal(key, other);
  if (key == last_string && other == last_equal) return true;
  if (!flat_strings_equal(key, other)) return false;
  if (string_length(key) < MIN_SHARED_LENGTH) {
    last_string = key;
    last_equal = other;
  }
  return true;
}

// The key's bucket, or NULL.
INLINE uint32_t *find_bucket(const Table *table, Value key, uint32_t hash, unsigned width) {
  if (unlikely(table->entries == UNDEFINED)) return NULL;
  uint32_t *buckets = buckets_of(table), mask = mask_of(table);
  for (uint32_t at = hash & mask; buckets[at]; at = (at + 1) & mask) {
    if ((buckets[at] ^ hash) > mask) continue;
    Value other = rt_item(table->entries, (buckets[at] & mask) * width);
    if (likely(other == key) || same_contents(key, other)) return &buckets[at];
  }
  return NULL;
}

INLINE void link_entry(const Table *table, uint32_t hash, uint32_t number) {
  uint32_t *buckets = buckets_of(table), mask = mask_of(table), at = hash & mask;
  while (buckets[at] & mask) at = (at + 1) & mask;
  buckets[at] = (hash & ~mask) | number;
}

// Gives `table` new storage that holds the entries of `source`, with room for at least half as many again.
static void rebuild(Table *table, const Table *source) {
  unsigned width = width_of(table);
  uint32_t size = (uint32_t)source->size, capacity = MIN_CAPACITY;
  if (size >= MAX_CAPACITY)
    rt_throw_error(ERROR_TYPE_RANGE, "%s maximum size exceeded", width == MAP_WIDTH ? "Map" : "Set");
  while (capacity < size + size / 2 && capacity < MAX_CAPACITY) capacity *= 2;
  Value index = rt_new_bytes(capacity * 2 * sizeof(uint32_t)), entries = rt_new_values((capacity + 1) * width, HOLE);
  memset(as_storage(index)->items, 0, capacity * 2 * sizeof(uint32_t));
  gc_store(&table->index, index);
  Value *to = as_storage(entries)->items + width;
  uint32_t number = 0;
  for (uint32_t position = width; position < (uint32_t)source->end; position += width) {
    const Value *from = &as_storage(source->entries)->items[position];
    if (*from == HOLE) continue;
    to[0] = from[0];
    to[width - 1] = from[width - 1];
    to += width;
    link_entry(table, hash_of(*from), ++number);
  }
  if (table->entries != UNDEFINED) rt_set_item(table->entries, 0, entries);
  gc_store(&table->entries, entries);
  table->size = box_int32(size);
  table->start = box_int32(0);
  table->end = box_int32((size + 1) * width);
}

// Most keys are their own contents, or the very string that the table has. Those are found with no call. Gives the
// position, or 0 if the key is absent, or -1 if it cannot tell.
INLINE int64_t find_by_identity(const Table *table, Value key, unsigned width) {
  uint32_t hash;
  if (is_int32(key)) hash = hash_word(key);
  else if (is_string(key) && string_has_hash(key)) hash = as_string(key)->hash;
  else if (is_object(key)) hash = scramble(identity_of(key));
  else return -1;
  if (unlikely(table->entries == UNDEFINED)) return 0;
  uint32_t *buckets = buckets_of(table), mask = mask_of(table);
  for (uint32_t at = hash & mask; buckets[at]; at = (at + 1) & mask) {
    if ((buckets[at] ^ hash) > mask) continue;
    uint32_t position = (buckets[at] & mask) * width;
    return rt_item(table->entries, position) == key ? (int64_t)position : -1;
  }
  return 0;
}

__attribute__((noinline)) static int64_t find_by_contents(const Table *table, Value key) {
  key = canonical_key(key);
  const uint32_t *bucket = find_bucket(table, key, hash_of(key), width_of(table));
  return bucket ? (*bucket & mask_of(table)) * width_of(table) : 0;
}

INLINE int64_t find(const Table *table, Value key, unsigned width) {
  int64_t position = find_by_identity(table, key, width);
  return position >= 0 ? position : find_by_contents(table, key);
}

INLINE uint32_t find_or_append(Table *table, Value key, unsigned width) {
  key = canonical_key(key);
  if (is_object(key) && unlikely(!identity_of(key))) assign_identity(key);
  uint32_t hash = hash_of(key);
  const uint32_t *bucket = find_bucket(table, key, hash, width);
  if (bucket) return (*bucket & mask_of(table)) * width;
  if (unlikely(table->entries == UNDEFINED || (uint32_t)table->end == storage_capacity(table->entries)))
    rebuild(table, table);
  uint32_t position = (uint32_t)table->end;
  link_entry(table, hash, position / width);
  rt_set_item(table->entries, position, key);
  table->end += width;
  table->size++;
  return position;
}

int64_t rt_map_find(Value map, Value key) { return find((Table *)map, key, MAP_WIDTH); }
int64_t rt_set_find(Value set, Value key) { return find((Table *)set, key, SET_WIDTH); }
void rt_set_add(Value set, Value key) { find_or_append((Table *)set, key, SET_WIDTH); }

void rt_map_put(Value map, Value key, Value value) {
  uint32_t position = find_or_append((Table *)map, key, MAP_WIDTH);
  rt_set_item(((Table *)map)->entries, position + 1, value);
}

bool rt_table_delete(Value collection, Value key) {
  Table *table = (Table *)collection;
  unsigned width = width_of(table);
  key = canonical_key(key);
  uint32_t *bucket = find_bucket(table, key, hash_of(key), width);
  if (!bucket) return false;
  uint32_t *buckets = buckets_of(table), mask = mask_of(table), capacity = (mask + 1) / 2;
  Value *entry = &as_storage(table->entries)->items[(*bucket & mask) * width];
  entry[0] = entry[width - 1] = HOLE;
  *bucket = buckets[(bucket - buckets + 1) & mask] ? TOMBSTONE : 0;
  table->size--;
  if (unlikely((uint32_t)table->size < capacity / 8 && capacity > 4 * MIN_CAPACITY)) rebuild(table, table);
  return true;
}

void rt_table_copy(Value to, Value from) { rebuild((Table *)to, (Table *)from); }
