// Writing the code points of a string as UTF-8.
#pragma once
#include "text/text.h"

#define REPLACEMENT 0xfffd

// Moves `index` past the code point. A lone surrogate becomes U+FFFD.
INLINE uint32_t next_point(Value flat, size_t *index) {
  uint32_t unit = string_unit(flat, (*index)++);
  if (likely(unit >> 11 != 0x1b)) return unit;
  if (unit >= 0xdc00 || *index == string_length(flat) || string_unit(flat, *index) >> 10 != 0x37) return REPLACEMENT;
  return ((unit - 0xd7c0) << 10) + (string_unit(flat, (*index)++) & 0x3ff);
}

INLINE unsigned continuation_count(uint32_t point) { return (point >= 0x80) + (point >= 0x800) + (point >= 0x10000); }

// Returns the end of what it wrote.
INLINE uint8_t *put_point(uint8_t *out, uint32_t point) {
  if (likely(point < 0x80)) return *out = point, out + 1;
  unsigned more = continuation_count(point);
  *out++ = (0xff80 >> more) | point >> (6 * more);
  while (more-- > 0) *out++ = 0x80 | (point >> (6 * more) & 0x3f);
  return out;
}
