// CRC-32, eight bytes at a step. Table k gives what a byte adds to the sum when k more follow it.
#include "generated/intrinsics/buffer.h"
#include "object/typed_array.h"
#include <string.h>

#define REVERSED_POLYNOMIAL 0xedb88320

static uint32_t tables[8][256];

static void fill_tables(void) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t sum = byte;
    for (int k = 0; k < 8; k++) {
      for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (sum & 1 ? REVERSED_POLYNOMIAL : 0);
      tables[k][byte] = sum;
    }
  }
}

int64_t rt_checksum_bytes(Value view, int64_t earlier) {
  if (!tables[0][1]) fill_tables();
  size_t count;
  const uint8_t *bytes = view_bytes(view, &count);
  uint32_t sum = ~earlier;
  for (; count >= 8; count -= 8, bytes += 8) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    word ^= sum;
    sum = 0;
#pragma GCC unroll 8
    for (int k = 0; k < 8; k++) sum ^= tables[7 - k][word >> 8 * k & 0xff];
  }
  for (; count > 0; count--) sum = sum >> 8 ^ tables[0][(sum ^ *bytes++) & 0xff];
  return ~sum;
}
