// Getting blocks from the system, and giving them back.
//
// Address space is mapped as the heap grows, never reserved ahead, so a limit on it is met only when the
// memory is really needed. The heap starts at a random place in the range that is set aside for it.
#include "heap/collector.h"
#include "system/system.h"
#include <string.h>

#define MAX_PAGE_BYTES (64 * KB)
#define HUGE_PAGE_BYTES (2 * MB)
#define MAPPING_STEP (16 * MB)
// The heap leaves this much address space, and a share of its own size, to malloc, the shapes and the stacks.
#define MIN_HEADROOM (8 * MB)
#define HEADROOM_SHARE 16
// A program that stays below this is not made to clear a huge page.
#define SMALL_PAGE_BYTES (2 * MB)
// Past this, clearing new pages is most of what growth costs, and a second core shares it.
#define PREFAULT_FROM_BYTES (64 * MB)
// Past this, marking reads the side tables all over, and small pages would miss the TLB.
#define HUGE_TABLES_FROM_BYTES (128 * MB)
// How many freed runs of blocks `protect` keeps inaccessible.
#define QUARANTINE_LENGTH 4096

uint8_t gc_young_blocks[BLOCK_COUNT], gc_dirty_blocks[BLOCK_COUNT];
Block gc_blocks[BLOCK_COUNT];
size_t gc_first_block, gc_block_limit, gc_heap_bytes;

static uint64_t taken[BLOCK_COUNT / 64 + 1];
static size_t lowest_free, resident_bytes;

void list_grow(WordList *list) {
  list->capacity = list->capacity ? list->capacity * 2 : 256;
  list->items = system_reallocate(list->items, list->capacity * sizeof *list->items);
}

// The heap, or a table with a byte for every `1 << shift` of the heap's.
typedef struct Area {
  char *base;
  unsigned shift;
  size_t mapped_end; // an offset
} Area;

static Area heap = {(char *)HEAP_BASE, 0, 0};
static Area side_tables[] = {{(char *)CARD_TABLE, CARD_SHIFT, 0},
                             {(char *)LINE_TABLE, CARD_SHIFT, 0},
                             {(char *)START_BITS, BITMAP_SHIFT, 0},
                             {(char *)MARK_BITS, BITMAP_SHIFT, 0}};
#define FOR_EACH_SIDE_TABLE(table)                                                                                     \
  for (Area *table = side_tables; table < side_tables + sizeof side_tables / sizeof *side_tables; table++)

static size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) & -unit; }

void blocks_initialize(void) {
  uint64_t random[2];
  system_seed(random);
  size_t slack = HEAP_RESERVED - smaller(larger(gc_settings.max_heap, MAX_DEFAULT_HEAP), HEAP_RESERVED);
  heap.mapped_end = random[0] % (slack + 1) & -HUGE_PAGE_BYTES;
  FOR_EACH_SIDE_TABLE(table) table->mapped_end = heap.mapped_end >> table->shift & -MAX_PAGE_BYTES;
  gc_first_block = gc_block_limit = lowest_free = heap.mapped_end / BLOCK_BYTES;
}

// Maps what goes with the heap up to `heap_end`, provided that `headroom` more could be mapped too.
static bool extend(Area *area, size_t heap_end, size_t headroom) {
  size_t end = round_up(heap_end >> area->shift, MAX_PAGE_BYTES);
  if (end <= area->mapped_end) return true;
  if (!system_map(area->base + area->mapped_end, end - area->mapped_end + headroom)) return false;
  if (headroom) system_unmap(area->base + end, headroom);
  area->mapped_end = end;
  return true;
}

// The heap's headroom is larger than the tables are.
static void extend_table(Area *table, size_t heap_end, bool wants_huge_pages) {
  size_t from = table->mapped_end;
  if (wants_huge_pages) heap_end = round_up(heap_end, HUGE_PAGE_BYTES << table->shift);
  if (!extend(table, heap_end, 0)) system_out_of_memory();
  if (wants_huge_pages && table->mapped_end > from)
    system_prefer_huge_pages(table->base + from, table->mapped_end - from);
}

static bool grow_to(size_t end) {
  size_t from = heap.mapped_end, start = gc_first_block * BLOCK_BYTES;
  size_t headroom = round_up(MIN_HEADROOM + (end - start) / HEADROOM_SHARE, MAX_PAGE_BYTES);
  if (end > HEAP_RESERVED || !extend(&heap, end, smaller(headroom, HEAP_RESERVED - end))) return false;
  FOR_EACH_SIDE_TABLE(table) extend_table(table, end, end - start >= HUGE_TABLES_FROM_BYTES);
  if (gc_settings.protect) return true;
  size_t huge_from = larger(from, start + SMALL_PAGE_BYTES);
  system_prefer_huge_pages(heap.base + huge_from, end - huge_from);
  bool grows_steadily = from - start >= PREFAULT_FROM_BYTES && end - from == MAPPING_STEP;
  if (grows_steadily) system_prefault(heap.base + from, MAPPING_STEP);
  return true;
}

// Close to a limit on address space, it takes no more than it must.
static bool map_up_to(size_t block_count) {
  size_t from = heap.mapped_end, end = block_count * BLOCK_BYTES;
  return end <= from || grow_to(from + round_up(end - from, MAPPING_STEP)) || grow_to(round_up(end, HUGE_PAGE_BYTES));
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

bool blocks_reserve(size_t bytes) { return map_up_to(gc_first_block + blocks_for(gc_heap_bytes + bytes)); }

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
  for (size_t end = gc_block_limit; end > gc_first_block && resident_bytes > bytes;) {
    size_t first = end, excess = blocks_for(resident_bytes - bytes);
    while (first > gc_first_block && end - first < excess && is_spare(first - 1)) first--;
    if (first < end) discard(first, end - first);
    end = first < end ? first : end - 1;
  }
}
