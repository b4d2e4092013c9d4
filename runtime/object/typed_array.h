// Array buffers and their views, for the rest of the runtime.
#pragma once
#include "generated/intrinsics/typed-array.h"
#include "object/object.h"

INLINE ArrayBuffer *as_buffer(Value v) { return (ArrayBuffer *)v; }

// The base-2 logarithm of an element's size, for a kind of view.
INLINE unsigned element_shift(unsigned kind) {
  static const uint8_t shifts[] = {0, 0, 0, 1, 1, 2, 2, 1, 2, 3, 3, 3, 0};
  return shifts[kind - KIND_INT8_ARRAY];
}

INLINE bool holds_bigints(unsigned kind) { return kind == KIND_BIG_INT64_ARRAY || kind == KIND_BIG_UINT64_ARRAY; }

// The bytes that a typed array or a DataView covers. Across an allocation, follow their last use with
// KEEP_ALIVE(as_view(view)->bytes).
INLINE uint8_t *view_bytes(Value view, size_t *count) {
  *count = (size_t)view_length(view) << element_shift(kind_of(view));
  return as_view(view)->data;
}

// Whether those bytes stay at their address for as long as the view is alive.
bool view_is_pinned(Value view);
// IsTypedArrayFixedLength (ECMA-262, 10.4.5).
bool view_has_fixed_length(Value view);

// In the header of a buffer's storage: its one item is the address of the bytes.
#define BYTES_ARE_EXTERNAL 1

Value buffer_wrap_storage(Value proto, Value bytes, int64_t byte_length, int64_t max_byte_length);
// An ArrayBuffer over memory outside the heap. `release` runs during the collection that finds it unused, so it must
// not touch the heap.
Value buffer_wrap_external(void *bytes, size_t size, void (*release)(void *bytes, void *context), void *context);
// An ArrayBuffer that takes over memory from malloc.
Value buffer_adopt(void *bytes, size_t size);
extern size_t buffer_external_bytes;

// An element's bits, in the low end of a word. `data` must be aligned.
INLINE uint64_t load_bits(const void *data, size_t index, unsigned shift) {
  return shift == 0   ? ((const uint8_t *)data)[index]
         : shift == 1 ? ((const uint16_t *)data)[index]
         : shift == 2 ? ((const uint32_t *)data)[index]
                      : ((const uint64_t *)data)[index];
}

INLINE void store_bits(void *data, size_t index, unsigned shift, uint64_t bits) {
  if (shift == 0) ((uint8_t *)data)[index] = bits;
  else if (shift == 1) ((uint16_t *)data)[index] = bits;
  else if (shift == 2) ((uint32_t *)data)[index] = bits;
  else ((uint64_t *)data)[index] = bits;
}

double float16_to_double(uint16_t bits) __attribute__((const));
uint16_t float16_of_double(double number) __attribute__((const));

typedef union Float32 {
  float number;
  uint32_t bits;
} Float32;

INLINE double decode_number(unsigned kind, uint64_t bits) {
  switch (kind) {
  case KIND_INT8_ARRAY:
    return (int8_t)bits;
  case KIND_INT16_ARRAY:
    return (int16_t)bits;
  case KIND_INT32_ARRAY:
    return (int32_t)bits;
  case KIND_FLOAT16_ARRAY:
    return float16_to_double(bits);
  case KIND_FLOAT32_ARRAY:
    return (Float32){.bits = bits}.number;
  case KIND_FLOAT64_ARRAY:
    return double_of_bits(bits);
  default:
    return (uint32_t)bits;
  }
}

INLINE uint64_t encode_number(unsigned kind, double number) {
  switch (kind) {
  case KIND_UINT8_CLAMPED_ARRAY:
    return rt_clamp_to_byte(number);
  case KIND_FLOAT16_ARRAY:
    return float16_of_double(number);
  case KIND_FLOAT32_ARRAY:
    return (Float32){.number = (float)number}.bits;
  case KIND_FLOAT64_ARRAY:
    return bits_of_double(number);
  default:
    return wrap_double(number);
  }
}

// Converts as a store into that kind of view does, so it may run JavaScript.
uint64_t encode_element(unsigned kind, Value value);

// See number/data_view.c.
int64_t rt_read_bits(Value view, int64_t index, int64_t size, bool little_endian);
void rt_write_bits(Value view, int64_t index, int64_t size, int64_t value, bool little_endian);
