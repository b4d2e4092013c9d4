// Allocation in old space, for survivors and for cells that never move.
//
// A block is offered at most once between full collections, and is searched from start to end, so lines
// need no marking as they are handed out.
#include "heap/blocks.h"
#include <string.h>

OldAllocator movable_space, fixed_space = {.fixed = true};

void old_offer_block(size_t index) {
  if (!memchr(LINE_TABLE + index * LINES_PER_BLOCK, 0, LINES_PER_BLOCK)) return;
  list_push(gc_blocks[index].fixed ? &fixed_space.offered : &movable_space.offered, index);
}

static void reset(OldAllocator *space) {
  space->run = space->overflow = (Bump){0};
  space->next_line = space->offered.count = 0;
}

void old_forget_offers(void) {
  reset(&movable_space);
  reset(&fixed_space);
}

static Bump take_block(const OldAllocator *space) {
  size_t index = blocks_take(1, BLOCK_OLD, false);
  gc_blocks[index].has_starts = true;
  gc_blocks[index].fixed = space->fixed;
  return (Bump){(char *)block_start(index), (char *)block_start(index + 1)};
}

// The run may be empty.
static Bump next_free_run(OldAllocator *space) {
  uintptr_t from = space->next_line;
  if (from % BLOCK_BYTES == 0) {
    if (space->offered.count == 0) return take_block(space);
    from = block_start(space->offered.items[--space->offered.count]);
  }
  uintptr_t end = block_start(block_index(from) + 1);
  while (from < end && LINE_TABLE[line_index(from)]) from += LINE_BYTES;
  uintptr_t to = from;
  while (to < end && !LINE_TABLE[line_index(to)]) to += LINE_BYTES;
  space->next_line = to;
  return (Bump){(char *)from, (char *)to};
}

static size_t room_in(const Bump *run) { return run->limit - run->top; }

// A cell of several lines skips only runs that are nearly used up, and otherwise overflows.
Value old_allocate_slow(OldAllocator *space, size_t bytes) {
  while (room_in(&space->run) < smaller(bytes, LINE_BYTES)) space->run = next_free_run(space);
  Bump *run = room_in(&space->run) >= bytes ? &space->run : &space->overflow;
  if (room_in(run) < bytes) {
    if (room_in(run) > room_in(&space->run)) space->run = *run;
    *run = take_block(space);
  }
  run->top += bytes;
  return (Value)(run->top - bytes);
}
