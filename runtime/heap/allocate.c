// The slow paths of allocation: a new block for the nursery, large cells and cells that never move.
#include "heap/collector.h"
#include <string.h>

Bump gc_nursery;
Young gc_young;

// The end of the block that is being filled. Under zeal `gc_nursery.limit` is held back from it, so that
// every allocation, inline or not, comes here to be counted.
static char *block_end;

// Cells from this size on fill blocks of their own. The rows of a table then do not scatter the small objects
// that lead to them over as many cache lines and pages.
#define MIN_MEDIUM_BYTES 512
static Bump medium;

static void close_block(const char *top, const char *end) {
  if (end) block_of((uintptr_t)end - 1)->span = BLOCK_BYTES - (end - top);
}

void close_nursery_blocks(void) {
  close_block(gc_nursery.top, block_end);
  close_block(medium.top, medium.limit);
  gc_nursery = medium = (Bump){0};
  block_end = NULL;
}

static char *open_nursery_block(void) {
  if (gc_young.small_bytes >= gc_nursery_bytes) gc_collect(false);
  size_t index = blocks_take(1, BLOCK_YOUNG, false);
  gc_young_blocks[index] = YOUNG_MOVES;
  list_push(&gc_young.blocks, index);
  gc_young.small_bytes += BLOCK_BYTES;
  return (char *)block_start(index);
}

static void count_allocation(void) {
  static size_t count;
  if (unlikely(gc_settings.zeal) && ++count % gc_settings.zeal == 0) collect_zealously();
}

void *gc_allocate_slow(size_t bytes) {
  count_allocation();
  if ((size_t)(block_end - gc_nursery.top) < bytes) {
    close_block(gc_nursery.top, block_end);
    gc_nursery.top = open_nursery_block();
    block_end = gc_nursery.top + BLOCK_BYTES;
  }
  char *cell = gc_nursery.top;
  gc_nursery.top += bytes;
  gc_nursery.limit = gc_settings.zeal ? gc_nursery.top : block_end;
  return cell;
}

static void *allocate_medium(size_t bytes) {
  count_allocation();
  if ((size_t)(medium.limit - medium.top) < bytes) {
    close_block(medium.top, medium.limit);
    medium.top = open_nursery_block();
    medium.limit = medium.top + BLOCK_BYTES;
  }
  medium.top += bytes;
  return medium.top - bytes;
}

static size_t take_large(size_t bytes, bool zeroed) {
  count_allocation();
  if (!make_room_for_large(bytes)) system_out_of_memory();
  return blocks_take(blocks_for(bytes), BLOCK_LARGE, zeroed);
}

// A large cell never moves, but it starts young: stores into it dirty no card, and if it is dead by the next
// minor collection it is freed unread.
static void *allocate_young_large(size_t bytes, bool zeroed) {
  size_t index = take_large(bytes, zeroed);
  memset(gc_young_blocks + index, YOUNG_STAYS, blocks_for(bytes));
  list_push(&gc_young.blocks, index);
  gc_young.large_bytes += blocks_for(bytes) * BLOCK_BYTES;
  return (void *)block_start(index);
}

void *gc_allocate(size_t bytes) {
  if (likely(bytes < MIN_MEDIUM_BYTES)) return gc_allocate_small(bytes);
  return bytes <= BLOCK_BYTES ? allocate_medium(bytes) : allocate_young_large(bytes, false);
}

void *gc_allocate_zeroed(size_t bytes) {
  return likely(bytes <= BLOCK_BYTES) ? memset(gc_allocate(bytes), 0, bytes) : allocate_young_large(bytes, true);
}

void *gc_allocate_fixed(size_t bytes) {
  if (gc_young.fixed_bytes >= gc_nursery_bytes) gc_collect(false);
  Value cell;
  if (bytes > BLOCK_BYTES) {
    cell = block_start(take_large(bytes, false));
  } else {
    count_allocation();
    cell = old_allocate(&fixed_space, bytes);
  }
  gc_young.fixed_bytes += bytes;
  gc_barrier_range((Value *)cell, bytes / sizeof(Value));
  return (void *)cell;
}

bool gc_has_room(size_t bytes) {
  if (bytes <= BLOCK_BYTES || make_room_for_large(bytes)) return true;
  if (bytes <= gc_settings.max_heap) system_out_of_memory();
  return false;
}

void gc_retire(Value storage) {
  if (!in_heap(storage) || block_of(storage)->state != BLOCK_LARGE) return;
  // Marking in slices may have listed an old one.
  if (gc_is_young(storage) || !gc_is_marking) list_push(&gc_young.retired, block_index(storage));
}
