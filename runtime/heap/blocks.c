// Getting blocks from the system, and giving them back.
//
// Address space is mapped as the heap grows, never reserved ahead, so a limit on it is met only when the
// memory is really needed.
#include "heap/collector.h"
#include "system/system.h"
#include <string.h>

// Covers whole pages of every side table, for pages of up to 64 KB.
#define MAPPING_STEP (16 * MB)
// A program that stays below this is not made to clear a huge page.
#define SMALL_PAGE_BYTES (2 * MB)
// Past this, clearing new pages is most of what growth costs, and a second core shares it.
#define PREFAULT_FROM_BYTES (64 * MB)
// How many freed runs of blocks `protect` keeps inaccessible.
#define QUARANTINE_LENGTH 4096

uint8_t gc_young_blocks[BLOCK_COUNT], gc_dirty_blocks[BLOCK_COUNT];
Block gc_blocks[BLOCK_COUNT];
size_t gc_block_limit, gc_heap_bytes;

static uint64_t taken[BLOCK_COUNT / 64 + 1];
static size_t lowest_free, mapped_bytes, resident_bytes;

void list_grow(WordList *list) {
  list->capacity = list->capacity ? list->capacity * 2 : 256;
  list->items = system_reallocate(list->items, list->capacity * sizeof *list->items);
}

static bool map_up_to(size_t block_count) {
  static const struct {
    void *base;
    unsigned shift;
  } areas[] = {{(void *)HEAP_BASE, 0},
               {CARD_TABLE, CARD_SHIFT},
               {LINE_TABLE, CARD_SHIFT},
               {START_BITS, BITMAP_SHIFT},
               {MARK_BITS, BITMAP_SHIFT}};
  size_t from = mapped_bytes, to = (block_count * BLOCK_BYTES + MAPPING_STEP - 1) & -MAPPING_STEP;
  if (to <= from) return true;
  if (to > HEAP_RESERVED) return false;
  for (size_t i = 0; i < sizeof areas / sizeof *areas; i++) {
    if (system_map((char *)areas[i].base + (from >> areas[i].shift), (to - from) >> areas[i].shift)) continue;
    while (i-- > 0) system_unmap((char *)areas[i].base + (from >> areas[i].shift), (to - from) >> areas[i].shift);
    return false;
  }
  size_t huge_from = larger(from, SMALL_PAGE_BYTES);
  if (!gc_settings.protect) system_prefer_huge_pages((void *)(HEAP_BASE + huge_from), to - huge_from);
  bool grows_steadily = from >= PREFAULT_FROM_BYTES && to - from == MAPPING_STEP;
  if (grows_steadily && !gc_settings.protect) system_prefault((void *)(HEAP_BASE + from), MAPPING_STEP);
  mapped_bytes = to;
  return true;
}

// The first block in [from, to) that is taken, or that is not; failing that, one from `to` on.
static size_t next_block(size_t from, size_t to, bool is_taken) {
  for (; from < to; from = (from | 63) + 1) {
    uint64_t bits = (is_taken ? taken[from / 64] : ~taken[from / 64]) >> from % 64;
    if (bits) return from + __builtin_ctzll(bits);
  }
  return from;
}

static size_t find_free_run(size_t count) {
  size_t first = lowest_free = next_block(lowest_free, BLOCK_COUNT, false);
  for (;;) {
    size_t end = smaller(first + count, gc_block_limit), obstacle = next_block(first, end, true);
    if (obstacle >= end) return first;
    first = next_block(obstacle, BLOCK_COUNT, false);
  }
}

bool blocks_available(size_t count) { return count < BLOCK_COUNT && map_up_to(find_free_run(count) + count); }

size_t blocks_take(size_t count, BlockState state, bool zeroed) {
  size_t first = find_free_run(count);
  if (!map_up_to(first + count)) system_out_of_memory();
  for (size_t index = first; index < first + count; index++) {
    if (!gc_blocks[index].resident) resident_bytes += BLOCK_BYTES;
    else if (zeroed) memset((void *)block_start(index), 0, BLOCK_BYTES);
    gc_blocks[index] = (Block){.state = BLOCK_LARGE_TAIL, .resident = true, .span = index - first};
    taken[index / 64] |= (uint64_t)1 << index % 64;
  }
  gc_blocks[first].state = state;
  gc_blocks[first].span = count;
  gc_block_limit = larger(gc_block_limit, first + count);
  gc_heap_bytes += count * BLOCK_BYTES;
  return first;
}

static void make_available(size_t first, size_t count) {
  for (size_t index = first; index < first + count; index++) {
    gc_blocks[index].state = BLOCK_FREE;
    taken[index / 64] &= ~((uint64_t)1 << index % 64);
  }
  lowest_free = smaller(lowest_free, first);
}

static void discard(size_t first, size_t count) {
  if (!system_discard((void *)block_start(first), count * BLOCK_BYTES)) return;
  for (size_t index = first; index < first + count; index++) gc_blocks[index].resident = false;
  resident_bytes -= count * BLOCK_BYTES;
}

// Makes the blocks fault until many more have been freed.
static COLD void quarantine(size_t first, size_t count) {
  static struct {
    uint32_t first, count;
  } runs[QUARANTINE_LENGTH];
  static size_t oldest;
  if (runs[oldest].count > 0) {
    system_set_accessible((void *)block_start(runs[oldest].first), runs[oldest].count * BLOCK_BYTES, true);
    make_available(runs[oldest].first, runs[oldest].count);
  }
  discard(first, count);
  system_set_accessible((void *)block_start(first), count * BLOCK_BYTES, false);
  runs[oldest].first = first;
  runs[oldest].count = count;
  oldest = (oldest + 1) % QUARANTINE_LENGTH;
}

void blocks_clean_cards(size_t index) {
  memset(CARD_TABLE + index * LINES_PER_BLOCK, 0, LINES_PER_BLOCK);
  gc_dirty_blocks[index] = 0;
}

void blocks_free(size_t first, size_t count) {
  if (gc_blocks[first].has_starts) memset(START_BITS + first * BITMAP_WORDS, 0, BITMAP_WORDS * sizeof(uint64_t));
  for (size_t index = first; index < first + count; index++) {
    if (gc_dirty_blocks[index]) blocks_clean_cards(index);
    gc_young_blocks[index] = 0;
    gc_blocks[index] = (Block){.state = BLOCK_PROTECTED, .resident = true};
  }
  gc_heap_bytes -= count * BLOCK_BYTES;
  if (unlikely(gc_settings.protect)) quarantine(first, count);
  else make_available(first, count);
}

static bool is_spare(size_t index) { return gc_blocks[index].state == BLOCK_FREE && gc_blocks[index].resident; }

void blocks_trim(size_t bytes) {
  for (size_t end = gc_block_limit; end > 0 && resident_bytes > bytes;) {
    size_t first = end, excess = blocks_for(resident_bytes - bytes);
    while (first > 0 && end - first < excess && is_spare(first - 1)) first--;
    if (first < end) discard(first, end - first);
    end = first < end ? first : end - 1;
  }
}
