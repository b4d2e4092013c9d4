// Side exits, as generated code sees them.
#pragma once
#include "ingot.h"

// An exit puts the raw words that generic code needs here, and its program says what to make of them.
extern uint64_t rt_exit_words[];
extern const uint8_t *rt_exit_program;

// A fast version promises its callers an unboxed result. If it has exited and the result does not fit, it
// returns one of these marks, or MARK_ODD_BOOLEAN, and leaves the result in `rt_odd_result`.
#define ODD_INT INT64_MIN
#define ODD_DOUBLE_BITS 0x7ff8dead0000beef

// Seven bits a byte, the lowest first.
INLINE uint32_t read_varint(const uint8_t **at) {
  uint32_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint8_t byte = *(*at)++;
    number |= (uint32_t)(byte & 0x7f) << shift;
    if (likely(byte < 0x80)) return number;
  }
}
