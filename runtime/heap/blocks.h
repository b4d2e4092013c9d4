// The heap's memory: blocks of lines, with side tables. Private to the collector.
//
// A block is free, young, old, or part of a large cell. A block that was filled by bumping can be walked
// from its start, and gets its start bits only when someone asks for them. Once it has them, a cell
// exists only if it has a start bit.
#pragma once
#include "heap/space.h"

#define KB ((size_t)1 << 10)
#define MB ((size_t)1 << 20)
#define BLOCK_BYTES ((size_t)1 << BLOCK_SHIFT)
// A line, the unit in which old space is reused, is also a card.
#define LINE_BYTES ((size_t)1 << CARD_SHIFT)
#define LINES_PER_BLOCK (BLOCK_BYTES / LINE_BYTES)
// A bitmap has a bit for each word of the heap.
#define BITMAP_SHIFT 6
#define BITMAP_WORDS (BLOCK_BYTES / 8 / 64)

// The side tables follow the heap. Invariant: they are all zero for a free block.
#define LINE_TABLE (CARD_TABLE + (HEAP_RESERVED >> CARD_SHIFT))
#define START_BITS ((uint64_t *)(LINE_TABLE + (HEAP_RESERVED >> CARD_SHIFT)))
#define MARK_BITS (START_BITS + BLOCK_COUNT * BITMAP_WORDS)

typedef enum { BLOCK_FREE, BLOCK_YOUNG, BLOCK_OLD, BLOCK_LARGE, BLOCK_LARGE_TAIL, BLOCK_PROTECTED } BlockState;

// The values in `gc_young_blocks`: what a minor collection does with the block's survivors.
typedef enum { YOUNG_MOVES = 1, YOUNG_HAS_PINS, YOUNG_STAYS } YoungFate;

typedef struct Block {
  uint8_t state;
  bool resident : 1;   // used since the system last had it, so it costs memory and may not be zero
  bool has_starts : 1; // its start bits are valid
  bool fixed : 1;      // its cells never move
  bool sparse : 1;     // the next full collection moves its cells out
  bool retired : 1;    // a large cell that only the stack can refer to
  uint16_t live_bytes; // as the last full collection found
  uint32_t span;       // large: its blocks; tail: blocks back to the first; walkable: bytes in use
} Block;

extern Block gc_blocks[BLOCK_COUNT];
extern size_t gc_first_block; // no block before this one is ever used
extern size_t gc_block_limit; // no block from here on has been used
extern size_t gc_heap_bytes;  // in the blocks that are not free

INLINE size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
INLINE size_t larger(size_t a, size_t b) { return a > b ? a : b; }

INLINE size_t block_index(uintptr_t address) { return (address - HEAP_BASE) >> BLOCK_SHIFT; }
INLINE size_t line_index(uintptr_t address) { return (address - HEAP_BASE) >> CARD_SHIFT; }
INLINE size_t blocks_for(size_t bytes) { return (bytes + BLOCK_BYTES - 1) >> BLOCK_SHIFT; }
INLINE uintptr_t block_start(size_t index) { return HEAP_BASE + (index << BLOCK_SHIFT); }
INLINE Block *block_of(uintptr_t address) { return &gc_blocks[block_index(address)]; }

INLINE uint64_t *bitmap_word(uint64_t *bitmap, Value cell) { return &bitmap[(cell - HEAP_BASE) >> 9]; }
INLINE uint64_t bit_of(Value cell) { return (uint64_t)1 << (cell >> 3 & 63); }
INLINE bool test_bit(uint64_t *bitmap, Value cell) { return *bitmap_word(bitmap, cell) & bit_of(cell); }
INLINE void set_bit(uint64_t *bitmap, Value cell) { *bitmap_word(bitmap, cell) |= bit_of(cell); }
INLINE bool is_marked(Value cell) { return test_bit(MARK_BITS, cell); }

// Keeps the lines of a cell that is not large from being reused.
INLINE void use_lines(Value cell, size_t bytes) {
  size_t first = line_index(cell), last = line_index(cell + bytes - 1);
  LINE_TABLE[first] = LINE_TABLE[last] = 1;
  if (unlikely(bytes > LINE_BYTES)) __builtin_memset(LINE_TABLE + first, 1, last - first);
}

// The most that the heap holds unless it is told otherwise. It starts somewhere in the rest of its range.
#define MAX_DEFAULT_HEAP (HEAP_RESERVED / 4 * 3)

// blocks.c
void blocks_initialize(void);
// The lowest run of free blocks is taken, so memory that is already resident goes first.
size_t blocks_take(size_t count, BlockState state, bool zeroed);
// Whether a run of this many blocks can be taken; and whether this many bytes can, a block at a time.
bool blocks_available(size_t count);
bool blocks_reserve(size_t bytes);
void blocks_free(size_t first, size_t count);
void blocks_clean_cards(size_t index);
// Gives free blocks back to the system, until no more than `bytes` of the heap is resident.
void blocks_trim(size_t bytes);

// cells.c. The cell that contains `address`, or 0.
Value find_cell(uintptr_t address);
// The first cell of a young or old block that starts in [from, to), or 0. The range is within the block.
Value next_cell(uintptr_t from, uintptr_t to);
// Makes the marked cells of a block the only ones in it, and clears their marks.
void keep_marked_cells(size_t index);

// old_space.c. An allocator bumps through the free lines of the blocks that it is offered, then new blocks.
typedef struct OldAllocator {
  Bump run;
  Bump overflow;       // for a cell of several lines that does not fit in `run`
  uintptr_t next_line; // where the search for free lines goes on; the start of a block when there is none
  WordList offered;
  bool fixed;
} OldAllocator;

extern OldAllocator movable_space, fixed_space;

Value old_allocate_slow(OldAllocator *space, size_t bytes);
void old_offer_block(size_t index);
void old_forget_offers(void);

INLINE Value old_allocate(OldAllocator *space, size_t bytes) {
  Value cell = (Value)space->run.top;
  if (likely(space->run.top + bytes <= space->run.limit)) space->run.top += bytes;
  else cell = old_allocate_slow(space, bytes);
  set_bit(START_BITS, cell);
  return cell;
}
