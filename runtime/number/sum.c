// Sums of small integers, for the loops that src/opt/vectors.ts recognizes. The C compiler would widen every
// element to the sum's 64 bits; these add in narrow lanes for as long as those cannot overflow.
#include "fast.h"
#if defined(__x86_64__)
#include <emmintrin.h>
#endif

// Few enough 16-bit elements that their sum fits in 32 bits.
#define CHUNK 0x7000

#define SUM_IN_CHUNKS(type)                                                                                            \
  for (const type *items = data; count >= 32;) {                                                                       \
    int32_t part = 0, size = (count < CHUNK ? (int32_t)count : CHUNK) & ~31;                                           \
    for (int32_t i = 0; i < size; i++) part += items[i];                                                               \
    total += part;                                                                                                     \
    data = items += size;                                                                                              \
    count -= size;                                                                                                     \
  }                                                                                                                    \
  for (int64_t i = 0; i < count; i++) total += ((const type *)data)[i];                                                \
  return total

static int64_t sum_bytes(const void *data, int64_t count) {
  int64_t total = 0;
#if defined(__x86_64__)
  const __m128i *vectors = data;
  __m128i lanes = _mm_setzero_si128();
  for (; count >= 64; count -= 64) {
    for (int i = 0; i < 4; i++) lanes += _mm_sad_epu8(_mm_loadu_si128(vectors++), _mm_setzero_si128());
  }
  total = lanes[0] + lanes[1];
  data = vectors;
#endif
  SUM_IN_CHUNKS(uint8_t);
}

int64_t rt_sum_elements(unsigned kind, const void *data, int64_t from, int64_t to) {
  int64_t total = 0, count = to - from;
  if (count <= 0) return 0;
  data = (const char *)data + (kind >= KIND_INT16_ARRAY ? 2 * from : from);
  if (kind == KIND_INT8_ARRAY) {
    SUM_IN_CHUNKS(int8_t);
  } else if (kind == KIND_INT16_ARRAY) {
    SUM_IN_CHUNKS(int16_t);
  } else if (kind == KIND_UINT16_ARRAY) {
    SUM_IN_CHUNKS(uint16_t);
  }
  return sum_bytes(data, count);
}
