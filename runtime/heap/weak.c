// Weak cells and ephemerons, during a full collection.
//
// A KIND_WEAK_CELL storage has one item, which becomes undefined when its cell dies. A KIND_EPHEMERONS
// storage has pairs of a key and a value, which both become the hole when the key dies; the value is
// reachable only if the key is.
//
// A pair whose key has not been reached waits in a table under the key's identity hash, and marking looks
// each cell up there. So every pair is handled at most twice, however the pairs depend on one another.
#include "collection/hash.h"
#include "heap/collector.h"
#include <stdlib.h>

typedef struct Waiter {
  Value *pair; // NULL once its key has been reached
  uint32_t hash;
  uint32_t next; // 1 + the position of the next in its bucket
} Waiter;

size_t waiting_ephemerons;
bool gc_cleared_weak_cells;

static WordList weak_cells;
static Waiter *waiters;
static uint32_t *buckets;
static size_t waiter_count, capacity;

static void link_waiter(size_t position) {
  uint32_t *bucket = &buckets[waiters[position].hash & (capacity - 1)];
  waiters[position].next = *bucket;
  *bucket = position + 1;
}

static void grow(void) {
  capacity = capacity ? capacity * 2 : 1024;
  free(buckets);
  buckets = calloc(capacity, sizeof *buckets);
  waiters = realloc(waiters, capacity * sizeof *waiters);
  if (!buckets || !waiters) system_out_of_memory();
  for (size_t i = 0; i < waiter_count; i++) {
    if (waiters[i].pair) link_waiter(i);
  }
}

static void wait_for_key(Value *pair) {
  if (waiter_count == capacity) grow();
  waiters[waiter_count] = (Waiter){.pair = pair, .hash = scramble(identity_of(pair[0]))};
  link_waiter(waiter_count++);
  waiting_ephemerons++;
}

void weak_defer(Value storage, Visitor *mark) {
  if (kind_of(storage) == KIND_WEAK_CELL) return list_push(&weak_cells, storage);
  Value *pair = as_storage(storage)->items, *end = pair + storage_capacity(storage);
  for (; pair < end; pair += 2) {
    if (update_if_reached(&pair[0])) mark(&pair[1]);
    else wait_for_key(pair);
  }
}

void weak_key_reached(Value cell, Visitor *mark) {
  if ((kind_of(cell) < KIND_OBJECT && kind_of(cell) != KIND_SYMBOL) || !identity_of(cell)) return;
  uint32_t hash = scramble(identity_of(cell));
  for (uint32_t *link = &buckets[hash & (capacity - 1)]; *link;) {
    Waiter *waiter = &waiters[*link - 1];
    if (waiter->hash != hash || !update_if_reached(&waiter->pair[0])) {
      link = &waiter->next;
      continue;
    }
    mark(&waiter->pair[1]);
    waiter->pair = NULL;
    waiting_ephemerons--;
    *link = waiter->next;
  }
}

void weak_clear_unreached(void) {
  for (size_t i = 0; i < waiter_count; i++) {
    if (waiters[i].pair) waiters[i].pair[0] = waiters[i].pair[1] = HOLE;
  }
  free(waiters);
  free(buckets);
  waiters = NULL;
  buckets = NULL;
  waiter_count = capacity = waiting_ephemerons = 0;

  while (weak_cells.count > 0) {
    Value *target = as_storage(weak_cells.items[--weak_cells.count])->items;
    if (update_if_reached(target)) continue;
    *target = UNDEFINED;
    gc_cleared_weak_cells = true;
  }
}
