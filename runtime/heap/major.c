// A full collection marks what is reachable, then frees the lines and blocks that hold nothing marked.
//
// When the sweep finds much space wasted in sparse blocks, it sets them aside, and the next marking moves
// their cells out as it reaches them. What the stack points at is marked first, and so stays.
#include "heap/collector.h"
#include <string.h>

#define SPARSE_BYTES (BLOCK_BYTES / 2)
#define MIN_WASTE (2 * MB)

static bool compacting;

bool gc_survived(Value cell) { return !in_heap(cell) || is_marked(cell); }

bool update_if_reached(Value *slot) {
  if (gc_survived(*slot)) return true;
  if (kind_of(*slot) != KIND_FORWARDED) return false;
  *slot = forwarding_address(*slot);
  return true;
}

static bool evacuate(Value *slot) {
  if (update_if_reached(slot)) return false;
  *slot = move_cell(*slot);
  set_bit(MARK_BITS, *slot);
  return true;
}

INLINE bool reach_in_place(Value *slot) {
  Value cell = *slot;
  if (gc_survived(cell)) return false;
  set_bit(MARK_BITS, cell);
  __builtin_prefetch((void *)cell);
  return true;
}

INLINE void mark(Value *slot) {
  bool moves = unlikely(compacting) && in_heap(*slot) && block_of(*slot)->sparse;
  if (moves ? evacuate(slot) : reach_in_place(slot)) list_push(&gc_unscanned, *slot);
}

static void mark_out_of_line(Value *slot) { mark(slot); }

static void pin(uintptr_t word) {
  Value cell = find_cell(word);
  if (reach_in_place(&cell)) list_push(&gc_unscanned, cell);
}

void gc_mark_shape(Shape *shape) {
  for (; shape && !shape->mark; shape = shape->parent) {
    shape->mark = shape->flags & SHAPE_DYNAMIC;
    mark_out_of_line(&shape->proto);
    mark_out_of_line(&shape->key);
    mark_out_of_line(&shape->owner);
    gc_mark_shape(shape->twin);
  }
}

INLINE void count_small_cell(Value cell, size_t bytes) {
  use_lines(cell, bytes);
  block_of(cell)->live_bytes += bytes;
}

INLINE bool needs_marking(const Shape *shape) { return shape->flags & SHAPE_DYNAMIC && !shape->mark; }

INLINE void scan(Value cell) {
  unsigned kind = kind_of(cell);
  if (kind >= KIND_OBJECT && unlikely(needs_marking(shape_of(cell)))) gc_mark_shape(shape_of(cell));
  if (kind == KIND_OBJECT && likely(!compacting && !waiting_ephemerons))
    return scan_alike(cell, reach_in_place, count_small_cell);
  size_t bytes = cell_size(cell);
  if (likely(bytes <= BLOCK_BYTES)) count_small_cell(cell, bytes);
  if (unlikely(waiting_ephemerons)) weak_key_reached(cell, mark_out_of_line);
  if (kind == KIND_WEAK_CELL || kind == KIND_EPHEMERONS) weak_defer(cell, mark_out_of_line);
  else scan_cell(cell, mark);
}

static void prepare_blocks(bool move_everything) {
  old_forget_offers();
  gc_young.retired.count = 0;
  compacting = false;
  size_t moving_bytes = 0;
  for (size_t index = gc_first_block; index < gc_block_limit; index++) {
    Block *block = &gc_blocks[index];
    if (block->state != BLOCK_OLD) continue;
    if (block->has_starts) memset(LINE_TABLE + index * LINES_PER_BLOCK, 0, LINES_PER_BLOCK);
    // Cells move only if there is address space for their copies, which may not pack tightly.
    if (block->sparse) block->sparse = blocks_reserve(moving_bytes += 2 * block->live_bytes);
    block->live_bytes = 0;
    block->sparse |= move_everything && !block->fixed;
    compacting |= block->sparse;
  }
}

static void mark_from_roots(void) {
  scan_stack(pin);
  visit_roots(mark_out_of_line);
  for (size_t i = 0; i < static_objects.count; i++) gc_mark_shape(shape_of(static_objects.items[i]));
  rt_visit_caches(mark_out_of_line);
  rt_visit_static_shapes();
  drain_unscanned(scan, mark);
}

static void sweep_old_block(size_t index) {
  Block *block = &gc_blocks[index];
  if (block->live_bytes == 0) return blocks_free(index, 1);
  keep_marked_cells(index);
  gc_cycle.live_bytes += block->live_bytes;
  block->sparse = !block->fixed && block->live_bytes < SPARSE_BYTES;
  if (block->sparse) gc_cycle.wasted_bytes += BLOCK_BYTES - block->live_bytes;
}

static void sweep_large_cell(size_t index) {
  if (!is_marked(block_start(index))) return blocks_free(index, gc_blocks[index].span);
  MARK_BITS[index * BITMAP_WORDS] = 0;
  gc_cycle.live_bytes += gc_blocks[index].span * BLOCK_BYTES;
}

static void sweep(void) {
  old_forget_offers();
  for (size_t index = gc_first_block; index < gc_block_limit; index++) {
    if (gc_blocks[index].state == BLOCK_OLD) sweep_old_block(index);
    else if (gc_blocks[index].state == BLOCK_LARGE) sweep_large_cell(index);
  }
  if (gc_cycle.wasted_bytes < larger(MIN_WASTE, gc_heap_bytes / 4)) gc_cycle.wasted_bytes = 0;
  for (size_t index = gc_block_limit; index-- > gc_first_block;) {
    if (gc_blocks[index].state != BLOCK_OLD) continue;
    if (gc_cycle.wasted_bytes == 0) gc_blocks[index].sparse = false;
    if (!gc_blocks[index].sparse) old_offer_block(index);
  }
}

void collect_major(bool move_everything) {
  gc_cycle.examined_bytes = gc_heap_bytes;
  prepare_blocks(move_everything);
  mark_from_roots();
  weak_clear_unreached();
  rt_sweep_shapes();
  rt_sweep_atoms();
  rt_sweep_external_buffers();
  sweep();
  gc_cycle.freed_bytes = gc_cycle.examined_bytes - smaller(gc_heap_bytes, gc_cycle.examined_bytes);
}
