// A minor collection copies the nursery's survivors to old space. A cell that the stack points at stays
// where it is, and its block becomes old around it.
#include "heap/space.h"
#include "heap/trace.h"
#include <string.h>

static WordList unscanned;

static void pin(uintptr_t word) {
  if (!gc_is_young(word)) return;
  Value cell = space_find_cell(word);
  if (!cell || is_marked(cell)) return;
  set_bit(maps_of(cell)->marks, cell);
  space_use_lines(cell, cell_size(cell));
  gc_blocks[block_index(cell)].pinned = true;
  list_push(&unscanned, cell);
}

static Value evacuate(Value cell) {
  if (kind_of(cell) == KIND_FORWARDED) return as_object(cell)->fields[0];
  if (unlikely(gc_blocks[block_index(cell)].pinned) && is_marked(cell)) return cell;
  size_t bytes = cell_size(cell);
  Value copy = (Value)memcpy(space_allocate_old(bytes), (void *)cell, bytes);
  if (kind_of(copy) == KIND_STRING && header_of(copy)->flags & TEXT_INLINE)
    as_string(copy)->chars = as_string(copy) + 1;
  // The rest of the header stays, and so do the words after the first field: an array still finds the
  // start of a storage that has moved.
  header_of(cell)->kind = KIND_FORWARDED;
  as_object(cell)->fields[0] = copy;
  list_push(&unscanned, copy);
  return copy;
}

static inline void forward(Value *slot) {
  if (gc_is_young(*slot)) *slot = evacuate(*slot);
}

static void scan_cell_within(Value cell, Value *from, Value *to) {
  if (kind_of(cell) != KIND_VALUES) return trace_cell(cell, forward);
  Value *items = as_storage(cell)->items, *end = items + storage_capacity(cell);
  for (Value *slot = from > items ? from : items; slot < to && slot < end; slot++) forward(slot);
}

static void scan_card(size_t index, size_t line) {
  Value *from = (Value *)(block_start(index) + line * LINE_BYTES), *to = from + LINE_BYTES / sizeof(Value);
  Value first = space_find_cell((uintptr_t)from);
  if (first) scan_cell_within(first, from, to);
  if (gc_blocks[index].state != BLOCK_OLD) return;
  for (Value *at = from + 1; at < to; at++) {
    if (test_bit(gc_maps[index].starts, (uintptr_t)at)) scan_cell_within((Value)at, from, to);
  }
}

static void scan_dirty_cards(void) {
  for (size_t i = 0; i < dirty_blocks.count; i++) {
    size_t index = dirty_blocks.items[i];
    uint8_t *dirty = gc_maps[index].dirty_lines;
    for (size_t line = 0; line < LINES_PER_BLOCK; line++) {
      if (dirty[line]) scan_card(index, line);
    }
    memset(dirty, 0, LINES_PER_BLOCK);
    gc_blocks[index].dirty = false;
  }
  dirty_blocks.count = 0;
}

static void release_young_block(size_t index) {
  gc_young_blocks[index] = 0;
  if (!gc_blocks[index].pinned) return space_free_blocks(index, 1);
  BlockMaps *maps = &gc_maps[index];
  memcpy(maps->starts, maps->marks, sizeof maps->starts);
  memset(maps->marks, 0, sizeof maps->marks);
  gc_blocks[index] = (Block){.state = BLOCK_OLD};
  gc_old_bytes += BLOCK_BYTES;
  space_offer_block(index);
}

void gc_collect_minor(void) {
  gc_scan_stack(pin);
  gc_visit_roots(forward);
  gc_visit_remembered_outside(forward);
  scan_dirty_cards();
  while (unscanned.count > 0) trace_cell(unscanned.items[--unscanned.count], forward);
  for (size_t i = 0; i < young_blocks.count; i++) release_young_block(young_blocks.items[i]);
  young_blocks.count = 0;
}
