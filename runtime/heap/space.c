#include "heap/space.h"
#include "heap/trace.h"
#include "system/system.h"
#include <stdlib.h>
#include <string.h>

uint8_t gc_young_blocks[BLOCK_COUNT];
Block gc_blocks[BLOCK_COUNT];
BlockMaps *gc_maps;
size_t gc_block_limit, gc_old_bytes;
WordList young_blocks, dirty_blocks;

static size_t lowest_free_block;
static WordList offered_blocks; // old blocks with free lines
static Bump old_run;            // free lines that survivors are filling

void list_grow(WordList *list) {
  list->capacity = list->capacity ? list->capacity * 2 : 256;
  list->items = realloc(list->items, list->capacity * sizeof *list->items);
  if (!list->items) gc_out_of_memory();
}

void gc_out_of_memory(void) { system_fail("out of memory"); }

void space_initialize(void) {
  gc_maps = system_reserve(NULL, BLOCK_COUNT * sizeof(BlockMaps));
  if (!gc_maps || !system_reserve((void *)HEAP_BASE, HEAP_RESERVED))
    system_fail("cannot reserve address space for the heap");
}

size_t space_take_blocks(size_t count, BlockState state) {
  while (gc_blocks[lowest_free_block].state != BLOCK_FREE) lowest_free_block++;
  size_t first = lowest_free_block;
  for (size_t found = 0; found < count;) {
    if (first + count >= BLOCK_COUNT) gc_out_of_memory();
    if (gc_blocks[first + found].state == BLOCK_FREE) {
      found++;
    } else {
      first += found + 1;
      found = 0;
    }
  }
  gc_blocks[first] = (Block){.state = state, .span = count};
  for (size_t i = 1; i < count; i++) gc_blocks[first + i] = (Block){.state = BLOCK_LARGE_TAIL, .span = i};
  if (first + count > gc_block_limit) gc_block_limit = first + count;
  return first;
}

// Invariant: a free block's maps are all zero.
void space_free_blocks(size_t first, size_t count) {
  if (gc_blocks[first].state != BLOCK_YOUNG || gc_blocks[first].has_starts)
    memset(&gc_maps[first], 0, sizeof(BlockMaps));
  memset(&gc_blocks[first], 0, count * sizeof(Block));
  if (first < lowest_free_block) lowest_free_block = first;
}

void space_use_lines(Value cell, size_t bytes) {
  uint8_t *used = maps_of(cell)->used_lines;
  for (size_t line = line_in_block(cell); line <= line_in_block(cell + bytes - 1); line++) used[line] = 1;
}

void space_offer_block(size_t index) { list_push(&offered_blocks, index); }

void space_forget_offers(void) {
  offered_blocks.count = 0;
  old_run = (Bump){0};
}

static bool claim_free_lines(size_t index, size_t bytes) {
  uint8_t *used = gc_maps[index].used_lines;
  for (size_t line = 0; line < LINES_PER_BLOCK; line++) {
    size_t first = line;
    while (line < LINES_PER_BLOCK && !used[line]) line++;
    if ((line - first) * LINE_BYTES < bytes) continue;
    memset(used + first, 1, line - first);
    old_run = (Bump){block_start(index) + first * LINE_BYTES, block_start(index) + line * LINE_BYTES};
    gc_old_bytes += (line - first) * LINE_BYTES;
    return true;
  }
  return false;
}

void *space_allocate_old(size_t bytes) {
  while ((size_t)(old_run.limit - old_run.top) < bytes) {
    if (offered_blocks.count == 0) space_offer_block(space_take_blocks(1, BLOCK_OLD));
    if (!claim_free_lines(offered_blocks.items[offered_blocks.count - 1], bytes)) offered_blocks.count--;
  }
  char *cell = old_run.top;
  old_run.top += bytes;
  set_bit(maps_of((uintptr_t)cell)->starts, (uintptr_t)cell);
  return cell;
}

void *space_allocate_large(size_t bytes) {
  size_t count = (bytes + BLOCK_BYTES - 1) >> BLOCK_SHIFT;
  gc_old_bytes += count * BLOCK_BYTES;
  return block_start(space_take_blocks(count, BLOCK_LARGE));
}

static void compute_starts(size_t index) {
  Value cell = (Value)block_start(index), end = cell + gc_blocks[index].span;
  for (; cell < end; cell += cell_size(cell)) set_bit(gc_maps[index].starts, cell);
  gc_blocks[index].has_starts = true;
}

static Value nearest_start(size_t index, uintptr_t address) {
  const uint64_t *starts = gc_maps[index].starts;
  size_t at = word_in_block(address) >> 6;
  uint64_t bits = starts[at] & (~(uint64_t)0 >> (63 - (word_in_block(address) & 63)));
  while (bits == 0 && at > 0) bits = starts[--at];
  return bits ? (Value)block_start(index) + (at * 64 + 63 - __builtin_clzll(bits)) * 8 : 0;
}

Value space_find_cell(uintptr_t address) {
  size_t index = block_index(address);
  const Block *block = &gc_blocks[index];
  if (block->state == BLOCK_FREE) return 0;
  if (block->state == BLOCK_LARGE) return (Value)block_start(index);
  if (block->state == BLOCK_LARGE_TAIL) return (Value)block_start(index - block->span);
  if (block->state == BLOCK_YOUNG && !block->has_starts) compute_starts(index);
  Value cell = nearest_start(index, address);
  return cell && address < cell + cell_size(cell) ? cell : 0;
}

void gc_dirty_card(const Value *slot) {
  uintptr_t address = (uintptr_t)slot;
  if (!in_heap(address)) return; // a static object is a root
  size_t index = block_index(address);
  gc_maps[index].dirty_lines[line_in_block(address)] = 1;
  if (gc_blocks[index].dirty) return;
  gc_blocks[index].dirty = true;
  list_push(&dirty_blocks, index);
}

void gc_barrier_range(const Value *slots, size_t count) {
  if (count == 0 || gc_is_young((Value)slots)) return;
  for (size_t i = 0; i < count; i += LINE_BYTES / sizeof(Value)) gc_dirty_card(slots + i);
  gc_dirty_card(slots + count - 1);
}
