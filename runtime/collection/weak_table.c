// The hash table of WeakMap and WeakSet, and weak cells.
//
// The table is a storage of pairs, probed by identity hash and never more than half used. A key is zero if
// the pair was never used, and the hole if it was deleted or the collector found it dead.
#include "collection/hash.h"
#include "generated/intrinsics/collection.h"

#define MIN_PAIRS 4
// Identities are given out in order. A run of so many gets neighbouring pairs, which share the cache and a card.
#define RUN_PAIRS 32

typedef struct WeakTable {
  Header header;
  Value overflow;
  Value pairs; // undefined until the first insertion
  Value used;  // pairs whose key is not zero
} WeakTable;

// The key's pair or, if it has none, the one that it should take.
static Value *probe(Value pairs, Value key) {
  Value *items = as_storage(pairs)->items, *vacant = NULL;
  uint32_t mask = storage_capacity(pairs) - 2, identity = identity_of(key);
  uint32_t at = (scramble(identity / RUN_PAIRS) + identity % RUN_PAIRS) * 2 & mask;
  // The step clears the run that is in the way. It is odd, and so comes to every pair.
  for (; items[at]; at = (at + 2 * (RUN_PAIRS + 1)) & mask) {
    if (items[at] == key) return &items[at];
    if (items[at] == HOLE && !vacant) vacant = &items[at];
  }
  return vacant ? vacant : &items[at];
}

static bool is_key(Value item) { return item != 0 && item != HOLE; }

static void rebuild(WeakTable *table) {
  uint32_t old_count = table->pairs == UNDEFINED ? 0 : storage_capacity(table->pairs), size = 0;
  for (uint32_t at = 0; at < old_count; at += 2) size += is_key(rt_item(table->pairs, at));
  size_t pair_count = MIN_PAIRS;
  while (pair_count < (size_t)size * 3) pair_count *= 2;
  Storage *pairs = gc_allocate_zeroed((1 + pair_count * 2) * sizeof(Value));
  pairs->header.word = STORAGE_HEADER(pair_count * 2, KIND_EPHEMERONS);
  for (uint32_t at = 0; at < old_count; at += 2) {
    const Value *old = &as_storage(table->pairs)->items[at];
    if (is_key(*old)) __builtin_memcpy(probe((Value)pairs, *old), old, 2 * sizeof(Value));
  }
  gc_store(&table->pairs, (Value)pairs);
  table->used = box_int32(size);
}

int64_t rt_weak_find(Value object, Value key) {
  Value pairs = ((WeakTable *)object)->pairs;
  if (pairs == UNDEFINED || !(is_object(key) || is_symbol(key))) return 0;
  const Value *pair = probe(pairs, key);
  return *pair == key ? pair + 1 - as_storage(pairs)->items : 0;
}

void rt_weak_put(Value object, Value key, Value value) {
  WeakTable *table = (WeakTable *)object;
  assign_identity(key);
  if (table->pairs == UNDEFINED || (uint32_t)table->used >= storage_capacity(table->pairs) / 4) rebuild(table);
  Value *pair = probe(table->pairs, key);
  if (*pair == 0) table->used++;
  gc_store(&pair[0], key);
  gc_store(&pair[1], value);
}

bool rt_weak_delete(Value object, Value key) {
  int64_t position = rt_weak_find(object, key);
  if (position == 0) return false;
  Value *items = as_storage(((WeakTable *)object)->pairs)->items;
  items[position - 1] = items[position] = HOLE;
  return true;
}

Value rt_new_weak_cell(Value target) {
  Value cell = rt_new_values(1, target);
  header_of(cell)->kind = KIND_WEAK_CELL;
  return cell;
}

bool rt_weak_cells_were_cleared(void) {
  bool cleared = gc_cleared_weak_cells;
  gc_cleared_weak_cells = false;
  return cleared;
}
