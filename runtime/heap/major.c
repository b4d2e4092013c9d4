// A full collection marks what is reachable, then frees the lines and blocks that hold nothing marked.
#include "heap/space.h"
#include "heap/trace.h"
#include <string.h>

static WordList unscanned;

bool gc_survived(Value cell) { return !in_heap(cell) || is_marked(cell); }

static inline void mark(Value *slot) {
  Value cell = *slot;
  if (!in_heap(cell) || is_marked(cell)) return;
  set_bit(maps_of(cell)->marks, cell);
  list_push(&unscanned, cell);
}

static void mark_word(uintptr_t word) {
  Value cell = space_find_cell(word);
  mark(&cell);
}

void gc_mark_shape(Shape *shape) {
  for (; shape && !shape->mark; shape = shape->parent) {
    shape->mark = shape->flags & SHAPE_DYNAMIC;
    mark(&shape->proto);
    mark(&shape->key);
    mark(&shape->owner);
    gc_mark_shape(shape->twin);
  }
}

static void mark_root(Value *slot) {
  mark(slot);
  if (*slot && !in_heap(*slot) && is_object(*slot)) gc_mark_shape(shape_of(*slot));
}

static void sweep_old_block(size_t index) {
  BlockMaps *maps = &gc_maps[index];
  size_t used = 0;
  for (size_t line = 0; line < LINES_PER_BLOCK; line++) used += maps->used_lines[line];
  if (used == 0) return space_free_blocks(index, 1);
  memcpy(maps->starts, maps->marks, sizeof maps->starts);
  memset(maps->marks, 0, sizeof maps->marks);
  gc_old_bytes += used * LINE_BYTES;
  if (used < LINES_PER_BLOCK) space_offer_block(index);
}

static void sweep_large_cell(size_t index) {
  if (!gc_maps[index].marks[0]) return space_free_blocks(index, gc_blocks[index].span);
  gc_maps[index].marks[0] = 0;
  gc_old_bytes += gc_blocks[index].span * BLOCK_BYTES;
}

void gc_collect_major(void) {
  space_forget_offers();
  for (size_t i = 0; i < gc_block_limit; i++) {
    if (gc_blocks[i].state == BLOCK_OLD) memset(gc_maps[i].used_lines, 0, LINES_PER_BLOCK);
  }
  gc_scan_stack(mark_word);
  gc_visit_roots(mark_root);
  rt_visit_caches(mark);
  rt_visit_static_shapes();
  while (unscanned.count > 0) {
    Value cell = unscanned.items[--unscanned.count];
    if (gc_blocks[block_index(cell)].state == BLOCK_OLD) space_use_lines(cell, cell_size(cell));
    if (kind_of(cell) >= KIND_OBJECT && shape_of(cell)->flags & SHAPE_DYNAMIC) gc_mark_shape(shape_of(cell));
    trace_cell(cell, mark);
  }
  rt_sweep_shapes();
  rt_sweep_atoms();
  gc_old_bytes = 0;
  for (size_t i = gc_block_limit; i-- > 0;) {
    if (gc_blocks[i].state == BLOCK_OLD) sweep_old_block(i);
    if (gc_blocks[i].state == BLOCK_LARGE) sweep_large_cell(i);
  }
}
