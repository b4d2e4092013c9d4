// Latin-1 text, sixteen characters at a time. Most strings fit in one chunk, so their lengths decide no branch.
#pragma once
#include "value.h"

#define CHUNK_SIZE 16
#define SMALLEST_PAGE 4096

typedef uint8_t Chunk __attribute__((vector_size(CHUNK_SIZE)));
typedef uint64_t ChunkWords __attribute__((vector_size(CHUNK_SIZE)));

// AddressSanitizer would report the harmless read past the end of a static string.
#ifdef __SANITIZE_ADDRESS__
#define MAY_READ_AHEAD(from) false
#else
#define MAY_READ_AHEAD(from) (((uintptr_t)(from) - 1) % SMALLEST_PAGE < SMALLEST_PAGE - CHUNK_SIZE)
#endif

// Only the first `count` characters need exist. The rest are whatever follows them in the same page.
INLINE Chunk load_chunk(const uint8_t *from, size_t count) {
  Chunk chunk;
  if (likely(MAY_READ_AHEAD(from)) || count >= CHUNK_SIZE) {
    __builtin_memcpy(&chunk, from, CHUNK_SIZE);
    return chunk;
  }
  Chunk partial = {0};
  __builtin_memcpy(&partial, from, count);
  return partial;
}

INLINE void store_chunk(void *to, Chunk chunk) { __builtin_memcpy(to, &chunk, CHUNK_SIZE); }

// The index of the first lane where a comparison held, or CHUNK_SIZE.
INLINE size_t first_lane(Chunk marks) {
#ifdef __SSE2__
  typedef char Lanes __attribute__((vector_size(CHUNK_SIZE)));
  return __builtin_ctz(__builtin_ia32_pmovmskb128((Lanes)marks) | 1 << CHUNK_SIZE);
#else
  ChunkWords words = (ChunkWords)marks;
  return words[0] ? __builtin_ctzll(words[0]) / 8 : words[1] ? 8 + __builtin_ctzll(words[1]) / 8 : CHUNK_SIZE;
#endif
}

// What cannot stand for itself in a JSON string.
INLINE bool is_special(unsigned unit) { return unit < ' ' || unit == '"' || unit == '\\'; }

INLINE size_t first_special(Chunk chunk) {
  return first_lane((Chunk)((chunk < ' ') | (chunk == '"') | (chunk == '\\')));
}
