// INGOT_GC=verify. Before each collection, checks of every cell, dead or alive, that:
//
// - it has a kind, a size that fits its block and, if it is an object, a shape that has not been freed;
// - each reference into the heap, from it or from a root, is to the start of a cell;
// - if it is old, each reference to a young cell is on a card that is dirty.
//
// After marking in slices, it checks that no marked cell refers to a cell or a shape that is not.
#include "heap/collector.h"
#include "system/system.h"
#include <stdio.h>
#include <string.h>

// The cell that is being checked; 0 for the roots.
static Value holder;

static NORETURN void fail(const char *problem) {
  char message[160];
  if (holder)
    snprintf(message, sizeof message, "heap check: cell %p of kind %u %s", (void *)holder, kind_of(holder), problem);
  else snprintf(message, sizeof message, "heap check: a root %s", problem);
  system_fail(message);
}

// A storage is scanned a card at a time, and any other cell as a whole.
static bool would_be_scanned(const Value *slot) {
  bool by_card = holds_values(kind_of(holder));
  uintptr_t first = by_card ? (uintptr_t)slot : holder, last = by_card ? first : holder + cell_size(holder) - 1;
  uint8_t bits = 0;
  for (size_t card = line_index(first); card <= line_index(last); card++) bits |= CARD_TABLE[card];
  return gc_dirty_blocks[block_index(first)] && bits & CARD_DIRTY;
}

static bool is_start_of_cell(Value word) {
  return word % sizeof(Value) == 0 &&
         (block_of(word)->has_starts ? test_bit(START_BITS, word) : find_cell(word) == word);
}

static void check_reference(Value *slot) {
  if (!in_heap(*slot)) return;
  if (!is_start_of_cell(*slot)) fail("refers to memory that is no cell");
  if (holder && gc_is_young(*slot) && !gc_is_young(holder) && !would_be_scanned(slot))
    fail("refers to a young cell, but a write barrier was missed");
}

static void check_cell(Value cell, uintptr_t limit) {
  holder = cell;
  unsigned kind = kind_of(cell);
  if (kind == KIND_FREE || kind == KIND_FORWARDED) fail("is not in use");
  if (kind >= KIND_OBJECT && (!header_of(cell)->shape || shape_of(cell)->kind < KIND_OBJECT)) fail("has no shape");
  if (cell_size(cell) < 2 * sizeof(Value) || cell + cell_size(cell) > limit) fail("has a wrong size");
  if (kind >= KIND_OBJECT && in_heap(shape_of(cell)->proto) && !is_start_of_cell(shape_of(cell)->proto))
    fail("has a prototype that is no cell");
  trace_cell(cell, check_reference);
}

static void check_block(size_t index, void (*check)(Value cell, uintptr_t limit)) {
  const Block *block = &gc_blocks[index];
  uintptr_t start = block_start(index), end = start + BLOCK_BYTES;
  if (block->state == BLOCK_LARGE) {
    check(start, block_start(index + block->span));
  } else if (block->state == BLOCK_YOUNG) {
    for (Value cell = start; cell < start + block->span; cell += cell_size(cell)) check(cell, start + block->span);
  } else if (block->state == BLOCK_OLD) {
    for (Value cell = next_cell(start, end), next; cell; cell = next) {
      next = next_cell(cell + sizeof(Value), end);
      check(cell, next ? next : end);
    }
  }
}

void verify_heap(void) {
  for (size_t index = gc_first_block; index < gc_block_limit; index++) check_block(index, check_cell);
  holder = 0;
  visit_roots(check_reference);
}

static void check_mark(Value *slot) {
  if (!gc_survived(*slot)) fail("refers to an unmarked cell: a write barrier was missed");
}

static void check_marks_of(Value cell, uintptr_t limit) {
  (void)limit;
  if (!is_marked(holder = cell)) return;
  if (kind_of(cell) >= KIND_OBJECT && shape_of(cell)->flags & SHAPE_DYNAMIC && !shape_of(cell)->mark)
    fail("has an unmarked shape");
  trace_cell(cell, check_mark);
}

void verify_marks(void) {
  for (size_t index = gc_first_block; index < gc_block_limit; index++) check_block(index, check_marks_of);
}
