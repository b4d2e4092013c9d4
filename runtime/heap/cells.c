// Finding cells by address.
#include "heap/collector.h"
#include <string.h>

// Reads as a pointer to a cell, at an address that cannot be mapped.
#define POISON ((Value)0x0001deaddeadde00)

// Neighbours tend to have one shape. Guessing so keeps the walk from waiting for each cell's size.
static void compute_starts(size_t index) {
  Value cell = block_start(index), end = cell + gc_blocks[index].span;
  uint64_t *word = NULL, bits = 0;
  while (cell < end) {
    uint64_t header = header_of(cell)->word;
    bool size_is_in_header = kind_of(cell) != KIND_STRING && kind_of(cell) != KIND_BIG_INT;
    size_t bytes = cell_size(cell);
    do {
      bits = (bitmap_word(START_BITS, cell) == word ? bits : 0) | bit_of(cell);
      word = bitmap_word(START_BITS, cell);
      *word = bits;
      cell += bytes;
    } while (cell < end && header_of(cell)->word == header && size_is_in_header);
  }
  gc_blocks[index].has_starts = true;
}

static Value nearest_start(uintptr_t address) {
  const uint64_t *first = START_BITS + block_index(address) * BITMAP_WORDS, *word = bitmap_word(START_BITS, address);
  uint64_t bits = *word & (bit_of(address) * 2 - 1);
  while (bits == 0 && word > first) bits = *--word;
  return bits ? HEAP_BASE + ((word - START_BITS) * 64 + 63 - __builtin_clzll(bits)) * sizeof(Value) : 0;
}

Value find_cell(uintptr_t address) {
  size_t index = block_index(address);
  if (index >= gc_block_limit) return 0;
  const Block *block = &gc_blocks[index];
  if (block->state == BLOCK_LARGE) return block_start(index);
  if (block->state == BLOCK_LARGE_TAIL) return block_start(index - block->span);
  if (block->state != BLOCK_YOUNG && block->state != BLOCK_OLD) return 0;
  if (!block->has_starts) compute_starts(index);
  Value cell = nearest_start(address);
  return cell && address < cell + cell_size(cell) ? cell : 0;
}

Value next_cell(uintptr_t from, uintptr_t to) {
  if (from < to && !block_of(from)->has_starts) compute_starts(block_index(from));
  for (; from < to; from = (from | 511) + 1) {
    uint64_t bits = *bitmap_word(START_BITS, from) >> (from >> 3 & 63);
    if (!bits) continue;
    Value cell = from + __builtin_ctzll(bits) * sizeof(Value);
    return cell < to ? cell : 0;
  }
  return 0;
}

static COLD void poison_gaps(size_t index) {
  for (uintptr_t at = block_start(index), end = at + BLOCK_BYTES; at < end;) {
    Value cell = next_cell(at, end);
    for (; at < (cell ? cell : end); at += sizeof(Value)) *(Value *)at = POISON;
    if (cell) at += cell_size(cell);
  }
}

void keep_marked_cells(size_t index) {
  uint64_t *marks = MARK_BITS + index * BITMAP_WORDS;
  memcpy(START_BITS + index * BITMAP_WORDS, marks, BITMAP_WORDS * sizeof *marks);
  memset(marks, 0, BITMAP_WORDS * sizeof *marks);
  gc_blocks[index].has_starts = true;
  if (unlikely(gc_settings.protect)) poison_gaps(index);
}
