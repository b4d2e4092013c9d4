// A DataView's integers and floats, where the compiler does not know their size. The bytes must be within the view.
#include "generated/intrinsics/typed-array.h"
#include "object/typed_array.h"

// Every target is little-endian.
INLINE uint64_t reorder_bytes(uint64_t bits, int64_t size, bool little_endian) {
  return little_endian ? bits : __builtin_bswap64(bits) >> (64 - 8 * size);
}

// Of 1, 2, 4 or 8 bytes.
int64_t rt_read_bits(Value view, int64_t index, int64_t size, bool little_endian) {
  typedef __attribute__((aligned(1))) uint16_t Two;
  typedef __attribute__((aligned(1))) uint32_t Four;
  typedef __attribute__((aligned(1))) uint64_t Eight;
  const uint8_t *at = as_view(view)->data + index;
  uint64_t bits = size == 1 ? *at : size == 2 ? *(Two *)at : size == 4 ? *(Four *)at : *(Eight *)at;
  return reorder_bytes(bits, size, little_endian);
}

void rt_write_bits(Value view, int64_t index, int64_t size, int64_t value, bool little_endian) {
  uint64_t bits = reorder_bytes(value, size, little_endian);
  uint8_t *at = as_view(view)->data + index;
  if (size == 1) *at = bits;
  else if (size == 2) __builtin_memcpy(at, &bits, 2);
  else if (size == 4) __builtin_memcpy(at, &bits, 4);
  else __builtin_memcpy(at, &bits, 8);
}

double rt_read_float(Value view, int64_t index, int64_t size, bool little_endian) {
  uint64_t bits = rt_read_bits(view, index, size, little_endian);
  float single;
  __builtin_memcpy(&single, &bits, sizeof single);
  return size == 8 ? double_of_bits(bits) : single;
}

void rt_write_float(Value view, int64_t index, int64_t size, double value, bool little_endian) {
  float single = value;
  uint32_t bits;
  __builtin_memcpy(&bits, &single, sizeof single);
  rt_write_bits(view, index, size, size == 8 ? bits_of_double(value) : bits, little_endian);
}
