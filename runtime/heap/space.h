// The heap's memory: blocks of lines, with side tables. Private to the collector.
//
// A block is free, young, old, or part of a large cell. Young blocks are filled by bumping, and can be
// walked from their start. In old memory a cell exists only if it has a start bit.
#pragma once
#include "heap/heap.h"

#define BLOCK_BYTES ((size_t)1 << BLOCK_SHIFT)
#define LINE_SHIFT 8
#define LINE_BYTES ((size_t)1 << LINE_SHIFT)
#define LINES_PER_BLOCK (BLOCK_BYTES / LINE_BYTES)
#define BITMAP_WORDS (BLOCK_BYTES / 8 / 64)

typedef enum { BLOCK_FREE, BLOCK_YOUNG, BLOCK_OLD, BLOCK_LARGE, BLOCK_LARGE_TAIL } BlockState;

typedef struct Block {
  uint8_t state;
  bool dirty;      // listed in `dirty_blocks`
  bool has_starts; // a young block whose start bits have been worked out
  bool pinned;     // a young block that the stack points into
  uint32_t span;   // large: its blocks; tail: blocks back to the first; young: bytes in use
} Block;

// A line is also a card.
typedef struct BlockMaps {
  uint64_t starts[BITMAP_WORDS], marks[BITMAP_WORDS];
  uint8_t used_lines[LINES_PER_BLOCK], dirty_lines[LINES_PER_BLOCK];
} BlockMaps;

typedef struct WordList {
  uintptr_t *items;
  size_t count, capacity;
} WordList;

extern Block gc_blocks[BLOCK_COUNT];
extern BlockMaps *gc_maps;
extern size_t gc_block_limit; // no block from here on has been used
extern size_t gc_old_bytes;
extern WordList young_blocks, dirty_blocks;

void list_grow(WordList *list);
INLINE void list_push(WordList *list, uintptr_t item) {
  if (unlikely(list->count == list->capacity)) list_grow(list);
  list->items[list->count++] = item;
}

INLINE bool in_heap(uintptr_t word) { return word - HEAP_BASE < HEAP_RESERVED; }
INLINE size_t block_index(uintptr_t address) { return (address - HEAP_BASE) >> BLOCK_SHIFT; }
INLINE char *block_start(size_t index) { return (char *)(HEAP_BASE + (index << BLOCK_SHIFT)); }
INLINE size_t word_in_block(uintptr_t address) { return (address & (BLOCK_BYTES - 1)) >> 3; }
INLINE size_t line_in_block(uintptr_t address) { return (address & (BLOCK_BYTES - 1)) >> LINE_SHIFT; }
INLINE BlockMaps *maps_of(uintptr_t address) { return &gc_maps[block_index(address)]; }

INLINE bool test_bit(const uint64_t *bitmap, uintptr_t cell) {
  return bitmap[word_in_block(cell) >> 6] >> (word_in_block(cell) & 63) & 1;
}
INLINE void set_bit(uint64_t *bitmap, uintptr_t cell) {
  bitmap[word_in_block(cell) >> 6] |= (uint64_t)1 << (word_in_block(cell) & 63);
}
INLINE bool is_marked(Value cell) { return test_bit(maps_of(cell)->marks, cell); }

void space_initialize(void);
size_t space_take_blocks(size_t count, BlockState state);
void space_free_blocks(size_t first, size_t count);
void *space_allocate_old(size_t bytes);
void *space_allocate_large(size_t bytes);
void space_use_lines(Value cell, size_t bytes);
void space_offer_block(size_t index);
void space_forget_offers(void);

// The cell that contains `address`, or 0.
Value space_find_cell(uintptr_t address);

NORETURN void gc_out_of_memory(void);
