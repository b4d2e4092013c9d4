// Tests and copies of Latin-1 text, eight characters at a time. Words are little-endian.
#pragma once
#include "value.h"

#define EACH_BYTE(byte) (0x0101010101010101u * (byte))

INLINE uint64_t load_word(const void *from) {
  uint64_t word;
  __builtin_memcpy(&word, from, sizeof word);
  return word;
}

// The first `count` characters, from 0 to 8, and zeros after them. Reads nothing beyond them.
INLINE uint64_t load_partial_word(const uint8_t *from, size_t count) {
  if (count >= 4) {
    uint32_t head, tail;
    __builtin_memcpy(&head, from, 4);
    __builtin_memcpy(&tail, from + count - 4, 4);
    return head | (uint64_t)tail << (count - 4) * 8;
  }
  return count ? from[0] | from[count / 2] << count / 2 * 8 | from[count - 1] << (count - 1) * 8 : 0;
}

INLINE void store_word(void *to, uint64_t word) { __builtin_memcpy(to, &word, sizeof word); }

// What cannot stand for itself in a JSON string.
INLINE bool is_special(unsigned unit) { return unit < ' ' || unit == '"' || unit == '\\'; }

// Zero if no character is special. Otherwise its lowest set bit is in the first that is.
INLINE uint64_t special_bytes(uint64_t word) {
  uint64_t control_or_quote = (word ^ EACH_BYTE(2)) - EACH_BYTE(0x21),
           backslash = (word ^ EACH_BYTE('\\')) - EACH_BYTE(1);
  return (control_or_quote | backslash) & ~word & EACH_BYTE(0x80);
}

INLINE unsigned first_marked_byte(uint64_t marks) { return __builtin_ctzll(marks) / 8; }
