// The end of a full collection: frees the lines and blocks that hold nothing marked.
//
// When much space is wasted in sparse blocks, they are set aside, and the next marking moves their cells out.
#include "heap/collector.h"
#include <string.h>

#define SPARSE_BYTES (BLOCK_BYTES / 2)
#define MIN_WASTE (2 * MB)
// Moving cells cannot be done in slices, so a heap that is marked in slices may waste this many times its live bytes.
#define TOLERATED_WASTE 3

static void sweep_old_block(size_t index) {
  Block *block = &gc_blocks[index];
  if (block->live_bytes == 0) {
    // A minor collection between two slices may have kept lines.
    if (block->has_starts) memset(LINE_TABLE + index * LINES_PER_BLOCK, 0, LINES_PER_BLOCK);
    return blocks_free(index, 1);
  }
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

static size_t free_line_bytes(size_t index) {
  unsigned used = 0;
  for (size_t line = 0; line < LINES_PER_BLOCK; line++) used += LINE_TABLE[index * LINES_PER_BLOCK + line];
  return BLOCK_BYTES - used * LINE_BYTES;
}

void sweep_heap(bool was_sliced) {
  old_forget_offers();
  for (size_t index = gc_first_block; index < gc_block_limit; index++) {
    if (gc_blocks[index].state == BLOCK_OLD) sweep_old_block(index);
    else if (gc_blocks[index].state == BLOCK_LARGE) sweep_large_cell(index);
  }
  size_t tolerated = was_sliced ? gc_cycle.live_bytes * TOLERATED_WASTE : gc_heap_bytes / 4;
  if (gc_cycle.wasted_bytes < larger(MIN_WASTE, tolerated)) gc_cycle.wasted_bytes = 0;
  for (size_t index = gc_block_limit; index-- > gc_first_block;) {
    if (gc_blocks[index].state != BLOCK_OLD) continue;
    if (gc_cycle.wasted_bytes == 0) gc_blocks[index].sparse = false;
    if (gc_blocks[index].sparse) continue;
    old_offer_block(index);
    gc_cycle.reusable_bytes += free_line_bytes(index);
  }
}
