// The space is made of chunks. A chunk holds small blocks of one size and use, or is part of one large block.
#include "code/space.h"
#include "heap/space.h"
#include "system/system.h"
#include <stdlib.h>
#include <string.h>

#define CHUNK_BYTES ((size_t)64 << 10)
// The last chunk is left out, so that an address with a small offset still fits in 31 bits.
#define CHUNK_COUNT (((size_t)1 << 31) / CHUNK_BYTES - 1)
#define MIN_BLOCK_SHIFT 8
#define SIZE_CLASSES 8
#define MAX_SMALL_BLOCK ((size_t)1 << (MIN_BLOCK_SHIFT + SIZE_CLASSES - 1))

typedef struct Chunk {
  LoadedCode **owners; // one for each block; NULL if the chunk is not in use
  unsigned block_shift;
} Chunk;

static Chunk chunks[CHUNK_COUNT];
static WordList free_blocks[2][SIZE_CLASSES];

static size_t chunks_for(size_t bytes) { return (bytes + CHUNK_BYTES - 1) / CHUNK_BYTES; }
static size_t chunk_index(uintptr_t address) { return IMAGE_OFFSET(address) / CHUNK_BYTES; }

static unsigned size_class(size_t bytes) {
  return bytes <= 1 << MIN_BLOCK_SHIFT ? 0 : 64 - __builtin_clzll(bytes - 1) - MIN_BLOCK_SHIFT;
}

// They are taken from the far end, away from where malloc grows.
static char *map_chunks(size_t count, unsigned block_shift) {
  size_t lowest = chunk_index((uintptr_t)(chunks + CHUNK_COUNT)) + 1, run = 0;
  for (size_t first = CHUNK_COUNT; first-- > lowest;) {
    run = chunks[first].owners ? 0 : run + 1;
    char *start = in_image(first * CHUNK_BYTES);
    if (run < count || !system_map(start, count * CHUNK_BYTES)) continue;
    LoadedCode **owners = calloc((CHUNK_BYTES - 1) / ((size_t)1 << block_shift) + 1, sizeof *owners);
    if (!owners) system_out_of_memory();
    for (size_t i = first; i < first + count; i++) chunks[i] = (Chunk){owners, block_shift};
    if (!code_space.bytes || (uintptr_t)start < code_space.start) code_space.start = (uintptr_t)start;
    code_space.bytes = (uintptr_t)in_image(CHUNK_COUNT * CHUNK_BYTES) - code_space.start;
    return start;
  }
  return NULL;
}

void *space_take(size_t bytes, BlockUse use) {
  if (bytes > MAX_SMALL_BLOCK) return map_chunks(chunks_for(bytes), __builtin_ctzll(CHUNK_BYTES));
  unsigned shift = size_class(bytes) + MIN_BLOCK_SHIFT;
  WordList *spare = &free_blocks[use][size_class(bytes)];
  if (spare->count == 0) {
    char *chunk = map_chunks(1, shift);
    if (!chunk) return NULL;
    for (size_t at = 0; at < CHUNK_BYTES; at += (size_t)1 << shift) list_push(spare, (uintptr_t)(chunk + at));
  }
  void *block = (void *)spare->items[--spare->count];
  return use == FOR_DATA ? memset(block, 0, bytes) : block;
}

void space_give_back(void *block, size_t bytes, BlockUse use) {
  *space_owner((uintptr_t)block) = NULL;
  if (bytes <= MAX_SMALL_BLOCK) return list_push(&free_blocks[use][size_class(bytes)], (uintptr_t)block);
  Chunk *first = &chunks[chunk_index((uintptr_t)block)];
  free(first->owners);
  memset(first, 0, chunks_for(bytes) * sizeof *first);
  system_unmap(block, chunks_for(bytes) * CHUNK_BYTES);
}

// Other code may share the pages, but only this thread runs it.
bool space_write_code(void *block, const void *code, size_t bytes) {
  if (!system_set_executable(block, bytes, false)) return false;
  memcpy(block, code, bytes);
  __builtin___clear_cache(block, (char *)block + bytes);
  return system_set_executable(block, bytes, true);
}

LoadedCode **space_owner(uintptr_t address) {
  const Chunk *chunk = &chunks[chunk_index(address)];
  return chunk->owners ? &chunk->owners[IMAGE_OFFSET(address) % CHUNK_BYTES >> chunk->block_shift] : NULL;
}
