// Storages of bytes that stay where they are for as long as they live, because foreign code has their address.
#include "heap/collector.h"

// In the storage's header, beside BYTES_ARE_EXTERNAL.
#define BYTES_ARE_PINNED 2

static WordList pins;
// Those from here on were pinned since the last minor collection.
static size_t first_recent;

void gc_pin(Value storage) {
  if (!in_heap(storage) || header_of(storage)->flags & BYTES_ARE_PINNED) return;
  header_of(storage)->flags |= BYTES_ARE_PINNED;
  list_push(&pins, storage);
}

void visit_recent_pins(void (*visit_word)(uintptr_t word)) {
  while (first_recent < pins.count) visit_word(pins.items[first_recent++]);
}

void hold_pinned_blocks(void) {
  for (size_t i = 0; i < pins.count; i++) block_of(pins.items[i])->sparse = false;
}

void sweep_pins(void) {
  size_t kept = 0;
  for (size_t i = 0; i < pins.count; i++) {
    if (gc_survived(pins.items[i])) pins.items[kept++] = pins.items[i];
  }
  first_recent = pins.count = kept;
}
