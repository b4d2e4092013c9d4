// A full collection marks what is reachable, at once or in slices, and then sweeps.
//
// Marking at once moves the cells of sparse blocks out as it reaches them. What the stack points at is marked first,
// and so stays.
//
// A slice follows a minor collection, so it sees no young cell, and the program runs between two slices. Meanwhile the
// barrier dirties a card for any reference that is stored into an old cell, and each slice reads those cards again.
// Where only young cells were stored, it takes them from the minor collection instead.
// Roots and shapes have no barrier: marking ends only when a slice has read them all and then runs out of work.
#include "heap/collector.h"
#include <string.h>

uint8_t gc_is_marking;
WordList gc_rewritten, gc_linked;

// Between slices, what `gc_unscanned` held; a minor collection uses that list too.
static WordList unscanned_by_slices;
// Weak storages can change, so slices leave them to the end.
static WordList weak_storages;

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

void gc_reach_code(uintptr_t word) {
  LoadedCode *piece = code_space.find(word);
  if (piece) piece->is_reached = true;
}

INLINE void reach_outside(uintptr_t word) {
  if (unlikely(in_code_space(word))) gc_reach_code(word);
}

INLINE bool reach_in_place(Value *slot) {
  Value cell = *slot;
  if (!in_heap(cell)) {
    reach_outside(cell);
    return false;
  }
  if (is_marked(cell)) return false;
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

static void scan_shape(Shape *shape) {
  shape->mark = shape->flags & SHAPE_DYNAMIC;
  mark_out_of_line(&shape->proto);
  mark_out_of_line(&shape->key);
  mark_out_of_line(&shape->owner);
  gc_mark_shape(shape->twin);
}

void gc_mark_shape(Shape *shape) {
  reach_outside((uintptr_t)shape);
  for (; shape && !shape->mark; shape = shape->parent) scan_shape(shape);
}

void gc_rescan_shape(Shape *shape) {
  scan_shape(shape);
  gc_mark_shape(shape->parent);
}

INLINE void count_small_cell(Value cell, size_t bytes) {
  use_lines(cell, bytes);
  block_of(cell)->live_bytes += bytes;
}

INLINE bool needs_marking(const Shape *shape) { return shape->flags & SHAPE_DYNAMIC && !shape->mark; }

INLINE void mark_shape_of(Value cell) {
  if (kind_of(cell) < KIND_OBJECT) return;
  Shape *shape = shape_of(cell);
  if (unlikely(needs_marking(shape) || in_code_space((uintptr_t)shape))) gc_mark_shape(shape);
}

INLINE bool is_weak(unsigned kind) { return kind == KIND_WEAK_CELL || kind == KIND_EPHEMERONS; }

INLINE void scan(Value cell) {
  unsigned kind = kind_of(cell);
  mark_shape_of(cell);
  if (kind == KIND_OBJECT && likely(!compacting && !waiting_ephemerons))
    return scan_alike(cell, reach_in_place, count_small_cell);
  size_t bytes = cell_size(cell);
  if (likely(bytes <= BLOCK_BYTES)) count_small_cell(cell, bytes);
  if (unlikely(waiting_ephemerons)) weak_key_reached(cell, mark_out_of_line);
  if (is_weak(kind)) weak_defer(cell, mark_out_of_line);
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
  hold_pinned_blocks();
}

static void mark_roots(void) {
  scan_stack(pin);
  visit_roots(mark_out_of_line);
  if (code_space.bytes) {
    scan_stack_between(code_space.start, code_space.start + code_space.bytes - 1, gc_reach_code);
    code_space.visit_atoms(mark_out_of_line);
  }
  for (size_t i = 0; i < static_objects.count; i++) gc_mark_shape(shape_of(static_objects.items[i]));
  rt_visit_caches(mark_out_of_line);
  rt_visit_static_shapes();
  if (gc_is_marking) rt_rescan_marked_shapes();
}

static void finish(void) {
  bool was_sliced = gc_is_marking;
  gc_is_marking = false;
  gc_cycle.examined_bytes = gc_heap_bytes;
  while (weak_storages.count > 0) weak_defer(weak_storages.items[--weak_storages.count], mark_out_of_line);
  drain_unscanned(scan, mark);
  weak_clear_unreached();
  if (was_sliced && gc_settings.verify) verify_marks();
  if (code_space.bytes && !was_sliced) code_space.sweep();
  rt_sweep_shapes();
  rt_sweep_atoms();
  rt_sweep_external_buffers();
  sweep_pins();
  sweep_heap(was_sliced);
  gc_cycle.freed_bytes = gc_cycle.examined_bytes - smaller(gc_heap_bytes, gc_cycle.examined_bytes);
}

void collect_major(bool move_everything) {
  prepare_blocks(move_everything);
  if (code_space.bytes) code_space.start_marking();
  mark_roots();
  finish();
}

// Returns the bytes that it has read. The items of a long storage count as their parts are taken.
INLINE size_t scan_in_slice(Value cell) {
  mark_shape_of(cell);
  size_t bytes = cell_size(cell);
  if (likely(bytes <= BLOCK_BYTES)) count_small_cell(cell, bytes);
  if (unlikely(is_weak(kind_of(cell)))) list_push(&weak_storages, cell);
  else scan_cell(cell, mark);
  return smaller(bytes, SCAN_CHUNK * sizeof(Value));
}

// False if the budget ran out first.
static bool drain_within(ptrdiff_t *budget) {
  Value fetched[FETCH_AHEAD];
  size_t first = 0, end = 0;
  for (ptrdiff_t left = *budget;;) {
    bool can_fetch = left > 0 && gc_unscanned.count > 0;
    if (can_fetch && end - first < FETCH_AHEAD) {
      uintptr_t item = gc_unscanned.items[--gc_unscanned.count];
      if (unlikely(item & 1)) {
        scan_values((Value *)(item - 1), (Value *)gc_unscanned.items[--gc_unscanned.count], mark);
        left -= SCAN_CHUNK * sizeof(Value);
      } else {
        __builtin_prefetch((void *)item);
        fetched[end++ % FETCH_AHEAD] = item;
      }
    } else if (first < end) {
      left -= scan_in_slice(fetched[first++ % FETCH_AHEAD]);
    } else {
      *budget = left;
      return gc_unscanned.count == 0;
    }
  }
}

// A cell that is not marked yet is read whole, if it ever is reached.
static void rescan_within(Value cell, uintptr_t from, uintptr_t to) {
  if (!is_marked(cell) || is_weak(kind_of(cell))) return;
  if (holds_values(kind_of(cell))) scan_values_within(cell, from, to, mark_out_of_line);
  else trace_cell(cell, mark_out_of_line);
}

static void swap_unscanned(void) {
  WordList other = unscanned_by_slices;
  unscanned_by_slices = gc_unscanned;
  gc_unscanned = other;
}

bool mark_slice(size_t bytes) {
  swap_unscanned();
  if (!gc_is_marking) {
    prepare_blocks(false);
    mark_roots();
    gc_is_marking = true;
  }
  for (size_t i = 0; i < gc_rewritten.count; i += 2)
    visit_cells_within(gc_rewritten.items[i], gc_rewritten.items[i + 1], rescan_within);
  for (size_t i = 0; i < gc_linked.count; i++) mark(&gc_linked.items[i]);
  gc_rewritten.count = gc_linked.count = 0;
  ptrdiff_t budget = bytes;
  bool is_done = drain_within(&budget);
  // The sweep needs most of a slice for itself.
  if (budget < (ptrdiff_t)(bytes / 2)) is_done = false;
  if (is_done) {
    mark_roots();
    is_done = drain_within(&budget);
  }
  if (is_done) finish();
  swap_unscanned();
  return is_done;
}
